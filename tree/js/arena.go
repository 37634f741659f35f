package js

import "github.com/vuelex/vuelex/internal/slab"

// arena holds the nodes, and the lists that are still being read, innermost last.
type arena struct {
	expressionArena
	statementArena
	typeArena

	exprs           []Expr
	stmts           []Stmt
	nodes           []Node
	texts           []TemplateText
	typeExprs       []TypeExpr
	typeMemberStack []*TypeMember
	importing       []*ImportSpecifier
	exporting       []*ExportSpecifier
}

// reset takes back all nodes, and expects those of a module of so many bytes.
func (a *arena) reset(size int) {
	a.expressionArena.reset(size)
	a.statementArena.reset(size)
	a.typeArena.reset()
}

// put returns a copy of value in s.
func put[T any](s *slab.Slab[T], value T) *T {
	n := s.New()
	*n = value
	return n
}

// take moves the top of a stack, from base on, into s.
func take[T any](s *slab.Slab[T], stack *[]T, base int) []T {
	if len(*stack) == base {
		return nil
	}
	list := s.Make(len(*stack) - base)
	copy(list, (*stack)[base:])
	*stack = (*stack)[:base]
	return list
}

func (a *arena) push(x Expr) { a.exprs = append(a.exprs, x) }

func (a *arena) takeExprs(base int) []Expr { return take(&a.exprLists, &a.exprs, base) }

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

func (a *expressionArena) reset(size int) {
	a.idents.Reset(16 + size/12)
	a.literals.Reset(8 + size/80)
	a.templates.Reset(0)
	a.arrays.Reset(size / 400)
	a.objects.Reset(size / 200)
	a.properties.Reset(8 + size/80)
	a.spreads.Reset(0)
	a.unaries.Reset(size / 400)
	a.binaries.Reset(size / 150)
	a.assigns.Reset(size / 100)
	a.conditionals.Reset(0)
	a.members.Reset(8 + size/50)
	a.calls.Reset(size / 80)
	a.sequences.Reset(0)
	a.parens.Reset(0)
	a.params.Reset(size / 200)
	a.functions.Reset(size / 200)
	a.casts.Reset(0)
	a.typeds.Reset(0)
	a.types.Reset(0)
	a.typeRefs.Reset(0)
	a.blocks.Reset(size / 150)
	a.evaluates.Reset(size / 150)
	a.exprLists.Reset(16 + size/25)
	a.stmtLists.Reset(size / 60)
	a.textLists.Reset(0)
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

func (a *statementArena) reset(size int) {
	a.declarationNodes.Reset(size / 150)
	a.ifs.Reset(size / 300)
	a.jumps.Reset(size / 300)
	a.fors.Reset(0)
	a.forEaches.Reset(0)
	a.whiles.Reset(0)
	a.withs.Reset(0)
	a.labeleds.Reset(0)
	a.switches.Reset(0)
	a.cases.Reset(0)
	a.tries.Reset(0)
	a.empties.Reset(0)
	a.classNodes.Reset(0)
	a.decoratorLists.Reset(0)
	a.nodeLists.Reset(0)
	a.imports.Reset(0)
	a.importNames.Reset(0)
	a.importLists.Reset(0)
	a.importAliases.Reset(0)
	a.exportNodes.Reset(0)
	a.defaultExports.Reset(0)
	a.listExports.Reset(0)
	a.exportNames.Reset(0)
	a.exportLists.Reset(0)
	a.starExports.Reset(0)
	a.assignExports.Reset(0)
	a.globalExports.Reset(0)
	a.elements.Reset(0)
	a.jsxAttributes.Reset(0)
	a.jsxTexts.Reset(0)
	a.jsxExprs.Reset(0)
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

func (a *typeArena) reset() {
	a.typeArgLists.Reset(0)
	a.typeParamLists.Reset(0)
	a.typeParamNodes.Reset(0)
	a.keywordTypes.Reset(0)
	a.literalTypes.Reset(0)
	a.templateTypes.Reset(0)
	a.typeQueries.Reset(0)
	a.importTypes.Reset(0)
	a.arrayTypes.Reset(0)
	a.indexedTypes.Reset(0)
	a.tuples.Reset(0)
	a.tupleElements.Reset(0)
	a.unions.Reset(0)
	a.intersections.Reset(0)
	a.functionTypes.Reset(0)
	a.objectTypes.Reset(0)
	a.typeMemberNodes.Reset(0)
	a.mappedTypes.Reset(0)
	a.conditionalTypes.Reset(0)
	a.inferTypes.Reset(0)
	a.typeOperators.Reset(0)
	a.parenTypes.Reset(0)
	a.predicates.Reset(0)
	a.interfaces.Reset(0)
	a.aliases.Reset(0)
	a.enums.Reset(0)
	a.namespaces.Reset(0)
	a.typeLists.Reset(0)
	a.memberLists.Reset(0)
}
