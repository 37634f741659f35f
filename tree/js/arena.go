package js

import (
	"github.com/vuelex/vuelex/internal/base/budget"
	"github.com/vuelex/vuelex/internal/base/slab"
)

// arena holds the nodes.
type arena struct {
	expressionArena
	statementArena
	typeArena
}

// reset takes back all nodes, and expects those of a module of so many bytes.
func (a *arena) reset(account *budget.Account, size int) {
	a.expressionArena.reset(account, size)
	a.statementArena.reset(account, size)
	a.typeArena.reset(account)
}

// stacks are the lists that are being read, innermost last.
type stacks struct {
	exprs           []Expr
	stmts           []Stmt
	nodes           []Node
	texts           []TemplateText
	typeExprs       []TypeExpr
	typeMemberStack []*TypeMember
	importing       []*ImportSpecifier
	exporting       []*ExportSpecifier
}

func (p *parser) push(x Expr) { p.exprs = append(p.exprs, x) }

func (p *parser) takeExprs(base int) []Expr { return p.exprLists.Take(&p.exprs, base) }

// expressionArena holds the nodes that templates are mostly made of.
type expressionArena struct {
	idents       slab.Slab[Ident]
	literals     slab.Slab[Literal]
	templates    slab.Slab[Template]
	arrays       slab.Slab[Array]
	objects      slab.Slab[Object]
	properties   slab.Slab[Property]
	spreads      slab.Slab[Spread]
	unaries      slab.Slab[Unary]
	binaries     slab.Slab[Binary]
	assigns      slab.Slab[Assign]
	conditionals slab.Slab[Conditional]
	members      slab.Slab[Member]
	calls        slab.Slab[Call]
	sequences    slab.Slab[Sequence]
	parens       slab.Slab[Paren]
	params       slab.Slab[Params]
	functions    slab.Slab[Function]
	casts        slab.Slab[Cast]
	typeds       slab.Slab[Typed]
	types        slab.Slab[Type]
	typeRefs     slab.Slab[TypeRef]
	blocks       slab.Slab[Block]
	evaluates    slab.Slab[Evaluate]
	exprLists    slab.Slab[Expr]
	stmtLists    slab.Slab[Stmt]
	textLists    slab.Slab[TemplateText]
}

func (a *expressionArena) reset(account *budget.Account, size int) {
	a.idents.Start(account, 16+size/12)
	a.literals.Start(account, 8+size/80)
	a.templates.Start(account, 0)
	a.arrays.Start(account, size/400)
	a.objects.Start(account, size/200)
	a.properties.Start(account, 8+size/80)
	a.spreads.Start(account, 0)
	a.unaries.Start(account, size/400)
	a.binaries.Start(account, size/150)
	a.assigns.Start(account, size/100)
	a.conditionals.Start(account, 0)
	a.members.Start(account, 8+size/50)
	a.calls.Start(account, size/80)
	a.sequences.Start(account, 0)
	a.parens.Start(account, 0)
	a.params.Start(account, size/200)
	a.functions.Start(account, size/200)
	a.casts.Start(account, 0)
	a.typeds.Start(account, 0)
	a.types.Start(account, 0)
	a.typeRefs.Start(account, 0)
	a.blocks.Start(account, size/150)
	a.evaluates.Start(account, size/150)
	a.exprLists.Start(account, 16+size/25)
	a.stmtLists.Start(account, size/60)
	a.textLists.Start(account, 0)
}

// statementArena holds the nodes of statements, classes, modules and JSX.
type statementArena struct {
	declarationNodes slab.Slab[Declaration]
	ifs              slab.Slab[If]
	jumps            slab.Slab[Jump]
	fors             slab.Slab[For]
	forEaches        slab.Slab[ForEach]
	whiles           slab.Slab[While]
	withs            slab.Slab[With]
	labeleds         slab.Slab[Labeled]
	switches         slab.Slab[Switch]
	cases            slab.Slab[Case]
	tries            slab.Slab[Try]
	empties          slab.Slab[Empty]
	classNodes       slab.Slab[Class]
	decoratorLists   slab.Slab[Decorators]
	nodeLists        slab.Slab[Node]
	imports          slab.Slab[Import]
	importNames      slab.Slab[ImportSpecifier]
	importLists      slab.Slab[*ImportSpecifier]
	importAliases    slab.Slab[ImportAlias]
	exportNodes      slab.Slab[Export]
	defaultExports   slab.Slab[ExportDefault]
	listExports      slab.Slab[ExportList]
	exportNames      slab.Slab[ExportSpecifier]
	exportLists      slab.Slab[*ExportSpecifier]
	starExports      slab.Slab[ExportAll]
	assignExports    slab.Slab[ExportAssign]
	globalExports    slab.Slab[ExportGlobal]
	elements         slab.Slab[JSXElement]
	jsxAttributes    slab.Slab[JSXAttribute]
	jsxTexts         slab.Slab[JSXText]
	jsxExprs         slab.Slab[JSXExpr]
}

func (a *statementArena) reset(account *budget.Account, size int) {
	a.declarationNodes.Start(account, size/150)
	a.ifs.Start(account, size/300)
	a.jumps.Start(account, size/300)
	a.fors.Start(account, 0)
	a.forEaches.Start(account, 0)
	a.whiles.Start(account, 0)
	a.withs.Start(account, 0)
	a.labeleds.Start(account, 0)
	a.switches.Start(account, 0)
	a.cases.Start(account, 0)
	a.tries.Start(account, 0)
	a.empties.Start(account, 0)
	a.classNodes.Start(account, 0)
	a.decoratorLists.Start(account, 0)
	a.nodeLists.Start(account, 0)
	a.imports.Start(account, 0)
	a.importNames.Start(account, 0)
	a.importLists.Start(account, 0)
	a.importAliases.Start(account, 0)
	a.exportNodes.Start(account, 0)
	a.defaultExports.Start(account, 0)
	a.listExports.Start(account, 0)
	a.exportNames.Start(account, 0)
	a.exportLists.Start(account, 0)
	a.starExports.Start(account, 0)
	a.assignExports.Start(account, 0)
	a.globalExports.Start(account, 0)
	a.elements.Start(account, 0)
	a.jsxAttributes.Start(account, 0)
	a.jsxTexts.Start(account, 0)
	a.jsxExprs.Start(account, 0)
}

// typeArena holds the parts of types.
type typeArena struct {
	typeArgLists     slab.Slab[TypeArgs]
	typeParamLists   slab.Slab[TypeParams]
	typeParamNodes   slab.Slab[TypeParam]
	keywordTypes     slab.Slab[KeywordType]
	literalTypes     slab.Slab[LiteralType]
	templateTypes    slab.Slab[TemplateType]
	typeQueries      slab.Slab[TypeQuery]
	importTypes      slab.Slab[ImportType]
	arrayTypes       slab.Slab[ArrayType]
	indexedTypes     slab.Slab[IndexedType]
	tuples           slab.Slab[TupleType]
	tupleElements    slab.Slab[TupleElement]
	unions           slab.Slab[UnionType]
	intersections    slab.Slab[IntersectionType]
	functionTypes    slab.Slab[FunctionType]
	objectTypes      slab.Slab[ObjectType]
	typeMemberNodes  slab.Slab[TypeMember]
	mappedTypes      slab.Slab[MappedType]
	conditionalTypes slab.Slab[ConditionalType]
	inferTypes       slab.Slab[InferType]
	typeOperators    slab.Slab[TypeOperator]
	parenTypes       slab.Slab[ParenType]
	predicates       slab.Slab[TypePredicate]
	interfaces       slab.Slab[Interface]
	aliases          slab.Slab[TypeAlias]
	enums            slab.Slab[Enum]
	namespaces       slab.Slab[Namespace]
	typeLists        slab.Slab[TypeExpr]
	memberLists      slab.Slab[*TypeMember]
}

func (a *typeArena) reset(account *budget.Account) {
	a.typeArgLists.Start(account, 0)
	a.typeParamLists.Start(account, 0)
	a.typeParamNodes.Start(account, 0)
	a.keywordTypes.Start(account, 0)
	a.literalTypes.Start(account, 0)
	a.templateTypes.Start(account, 0)
	a.typeQueries.Start(account, 0)
	a.importTypes.Start(account, 0)
	a.arrayTypes.Start(account, 0)
	a.indexedTypes.Start(account, 0)
	a.tuples.Start(account, 0)
	a.tupleElements.Start(account, 0)
	a.unions.Start(account, 0)
	a.intersections.Start(account, 0)
	a.functionTypes.Start(account, 0)
	a.objectTypes.Start(account, 0)
	a.typeMemberNodes.Start(account, 0)
	a.mappedTypes.Start(account, 0)
	a.conditionalTypes.Start(account, 0)
	a.inferTypes.Start(account, 0)
	a.typeOperators.Start(account, 0)
	a.parenTypes.Start(account, 0)
	a.predicates.Start(account, 0)
	a.interfaces.Start(account, 0)
	a.aliases.Start(account, 0)
	a.enums.Start(account, 0)
	a.namespaces.Start(account, 0)
	a.typeLists.Start(account, 0)
	a.memberLists.Start(account, 0)
}
