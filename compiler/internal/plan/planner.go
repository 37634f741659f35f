package plan

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/vuelex/vuelex/compiler/internal/code"
	"github.com/vuelex/vuelex/internal/base/budget"
	"github.com/vuelex/vuelex/internal/base/nameindex"
	"github.com/vuelex/vuelex/internal/base/slab"
	"github.com/vuelex/vuelex/tree"
	"github.com/vuelex/vuelex/tree/js"
)

// Config is what a template is planned for.
type Config struct {
	Code     *code.Table // filled by the parse that made the tree
	Bindings code.Bindings
	Lang     js.Lang // that the code must be valid in
	SelfName string  // the component's name in PascalCase, or ""

	Production bool
	Server     bool

	ScopeID   string // such as "data-v-7ba5bd90", if the component has scoped styles
	NoSlotted bool   // none of them uses :slotted()

	// CSSVars has the v-bind() of the styles, which the server sets on the root elements.
	CSSVars []CSSVar

	IsCustomElement func(tag string) bool
	Assets          Assets
	Limits          tree.Limits
}

// CSSVar is a custom property, without its dashes, and its resolved value.
type CSSVar struct {
	Name  string
	Value *code.Expr
}

// target is the kind of code that a part of a template becomes.
type target uint8

const (
	browser target = iota
	server
	fallback // the browser's nodes, inside the server's code
)

// Planner makes plans, and reuses its memory. The zero Planner is ready.
type Planner struct {
	// The errors and warnings are those of the last plan, in the order of the file.
	Errors tree.ErrorList
	tree.WarningList

	Plan
	account *budget.Account
	target  target
	scope   code.Scope
	reach   code.Reach // the outermost that the code since the start of the innermost component has

	loops, slots int  // how many v-for, and v-slot with a value, are open
	outlets      int  // how many <slot> there have been
	inOnce       bool // under v-once, where nothing else is cached

	inherited map[*tree.Element]inheritance
	imports   map[string]int
	urls      map[URLPart]*URL

	componentLookups, directiveLookups lookups
	variables                          nameindex.Set // of those

	// Scratch memory.
	nodeStack   []Node
	partStack   []Part
	branchStack []Branch
	slotStack   []*Slot
	attrs       []attribute
	props       propList
	scratch     []byte

	memory
}

// memory holds a plan's records.
type memory struct {
	nodeLists    slab.Slab[Node]
	texts        slab.Slab[Text]
	parts        slab.Slab[Part]
	comments     slab.Slab[Comment]
	elements     slab.Slab[Element]
	markups      slab.Slab[Markup]
	builtInProps slab.Slab[BuiltInProps]
	propLists    slab.Slab[Prop]
	extras       slab.Slab[Extra]
	names        slab.Slab[string]
	directives   slab.Slab[Directive]
	outletSlab   slab.Slab[Outlet]
	conditionals slab.Slab[Conditional]
	branches     slab.Slab[Branch]
	loopSlab     slab.Slab[Loop]
	slotSets     slab.Slab[Slots]
	slotSlab     slab.Slab[Slot]
	slotLists    slab.Slab[*Slot]
	lookupSlab   slab.Slab[Lookup]
	bytes        slab.Slab[byte]
}

func (m *memory) reclaim(account *budget.Account) {
	m.nodeLists.Start(account, 32)
	m.texts.Start(account, 8)
	m.parts.Start(account, 8)
	m.comments.Start(account, 0)
	m.elements.Start(account, 16)
	m.markups.Start(account, 0)
	m.builtInProps.Start(account, 0)
	m.propLists.Start(account, 32)
	m.extras.Start(account, 0)
	m.names.Start(account, 16)
	m.directives.Start(account, 0)
	m.outletSlab.Start(account, 0)
	m.conditionals.Start(account, 0)
	m.branches.Start(account, 0)
	m.loopSlab.Start(account, 0)
	m.slotSets.Start(account, 0)
	m.slotSlab.Start(account, 0)
	m.slotLists.Start(account, 0)
	m.lookupSlab.Start(account, 0)
	m.bytes.Start(account, 128)
}

// Make plans the top-level nodes of a template. The plan can be written only if p has no Errors.
func (p *Planner) Make(nodes []tree.Node, config *Config) *Plan {
	p.Errors, p.WarningList = tree.ErrorList{}, tree.WarningList{}
	p.Plan = Plan{Config: config, Lookups: p.Lookups[:0], Imports: p.Imports[:0], ImportedAt: p.ImportedAt[:0], URLs: p.URLs[:0]}
	p.target, p.reach, p.loops, p.slots, p.inOnce = browser, code.Nowhere, 0, 0, false
	p.scope.Reset(&config.Bindings)
	p.account = budget.In(&config.Limits).Account()
	p.reclaim(p.account)
	p.nodeStack, p.partStack, p.branchStack, p.slotStack = p.nodeStack[:0], p.partStack[:0], p.branchStack[:0], p.slotStack[:0]
	p.inherited, p.imports, p.urls = nil, nil, nil
	p.componentLookups.reset()
	p.directiveLookups.reset()
	p.variables.Reset()
	if config.Server {
		p.target = server
		p.findRoots(nodes)
	}
	p.Nodes = p.children(nodes, nil)
	byPlace := func(a, b tree.Diagnostic) int { return cmp.Compare(a.Start, b.Start) }
	slices.SortStableFunc(p.Errors.Diagnostics, byPlace)
	slices.SortStableFunc(p.Warnings, byPlace)
	return &p.Plan
}

// report adds an error. Source text in its message must be clipped.
func (p *Planner) report(name tree.Code, at tree.Range, format string, args ...any) {
	p.Errors.Add(tree.Diagnostic{Code: name, Range: at, Message: fmt.Sprintf(format, args...)}, p.Limits)
}

// reportBeside is report with a second place that explains the first.
func (p *Planner) reportBeside(name tree.Code, at, related tree.Range, format string, args ...any) {
	p.Errors.Add(tree.Diagnostic{Code: name, Range: at, Message: fmt.Sprintf(format, args...), Related: related}, p.Limits)
}

// reportCode reports code that could not run.
func (p *Planner) reportCode(e *code.Expr, problem string) {
	p.reportBeside(tree.InvalidExpression, e.Range, e.Range, "%s", problem)
}

// code returns the resolved code of a piece.
func (p *Planner) code(piece tree.Range) *code.Expr { return p.resolve(p.Code.Find(piece), false) }

func (p *Planner) resolve(e *code.Expr, hasEvent bool) *code.Expr {
	p.scope.Resolve(e, hasEvent)
	p.reach = min(p.reach, e.Reach)
	if problem := p.Code.Verify(e, p.Lang); problem != "" {
		p.reportCode(e, problem)
	}
	return e
}

// spendOnList counts what it takes to cut a value into items.
func (p *Planner) spendOnList(value, separator string) {
	const itemCost = 256
	p.account.Spend(itemCost * strings.Count(value, separator))
}
