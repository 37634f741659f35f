package script

import (
	"cmp"
	"errors"
	"slices"
	"sort"
	"sync"

	"github.com/vuelex/vuelex/internal/base/budget"
	"github.com/vuelex/vuelex/internal/base/casing"
	"github.com/vuelex/vuelex/tree"
	"github.com/vuelex/vuelex/tree/expr"
	"github.com/vuelex/vuelex/tree/internal/given"
	"github.com/vuelex/vuelex/tree/js"
)

// Links joins a component's template and styles to its scripts.
type Links struct {
	Component *Component
	Template  *expr.Analysis // the template's code, and the names that it declares itself
	Scopes    *js.Scopes     // of both scripts

	// Uses has, in the order of the source, each name that the template or a
	// style block needs from outside.
	Uses []Use

	// PropUses and EmitCalls are in the order of the source, and come from all blocks.
	PropUses  []PropUse
	EmitCalls []EmitCall

	// Gaps lists the code that may use more props, or emit more events, than those
	// two show: f(props), props[key], emit(name). Option is "props", "emits", or empty for both.
	Gaps []Gap

	byBinding map[*Binding][]*Use
	byProp    map[*Prop][]*PropUse
	props     map[string]*Prop // by the name in camelCase
	others    []occurrence     // the names that are in none of the other lists, in order
	parents   func() *js.Parents
	faulty    bool // some code could not be read, so Uses may lack some
	limits    tree.Limits
}

// An occurrence is a name with its declaration.
type occurrence struct {
	tree.Range
	declaration Declaration
}

// Use is a place where the template or a style block needs a name from outside.
type Use struct {
	tree.Range
	Name string // as written; that of a directive lacks "v-"
	Role Role

	// What supplies the name. At most one is set. If none is, only the application
	// can supply it, as with a global component.
	Binding      *Binding
	Registration *Entry // in the components or directives option
	BuiltIn      bool   // JavaScript or Vue does, as with Math, $slots, $style and <Transition>
	Self         bool   // the tag names the component itself

	// Symbol is what a name in a type stands for. It may come with a Binding.
	Symbol *js.Symbol

	// Import is the one that the binding or registration stands for, or nil. Source
	// is its module, or the one that defineAsyncComponent(() => import(…)) loads.
	Import *Import
	Source string

	Element *tree.Element // of a tag, a directive or a template ref

	Access   expr.Access   // of a variable
	Spelling expr.Spelling // likewise
}

// Declared reports whether anything is known to supply the name.
func (u *Use) Declared() bool {
	return u.Binding != nil || u.Registration != nil || u.BuiltIn || u.Self || u.Symbol != nil
}

// Role is what a name is used as.
type Role uint8

// The roles.
const (
	AsVariable    Role = iota // a free name in the template's code
	AsStyleValue              // a free name in a style block's v-bind()
	AsTag                     // a component's tag, or its static "is"
	AsDirective               // a custom directive
	AsTemplateRef             // the value of ref="name", which is listed only if it fills a variable
	AsType                    // a name in a type of the template or of the attribute generic, which is listed only if the component declares it
)

// String returns "variable", "style", "tag", "directive", "ref" or "type".
func (r Role) String() string {
	return nameIn(uint8(r), "variable", "style", "tag", "directive", "ref", "type")
}

// Join links the names in a component's template and styles to their declarations.
// Each zero field of opts is as it was when the blocks were parsed. The result lives as long as c.
//
// Faults in the code of the template or the styles give a *tree.ErrorList along
// with all other links. An error that wraps tree.ErrLimit comes alone.
func Join(c *Component, opts tree.Options) (*Links, error) { return new(joinMemory).join(c, opts) }

// Join is like the function Join. Its result is valid until the next call of Join or Read.
func (r *Reader) Join(c *Component, opts tree.Options) (*Links, error) {
	if r.joins == nil {
		r.joins = new(joinMemory)
	}
	return r.joins.join(c, opts)
}

// joinMemory is what the links of one component after another are made in.
type joinMemory struct {
	template expr.Parser
	resolver js.Resolver
}

func (m *joinMemory) join(c *Component, opts tree.Options) (_ *Links, err error) {
	if c == nil || c.Blocks == nil {
		return nil, errors.New("script.Join: there is no component, as after a Read that was refused")
	}
	if c.runtimeOnly {
		return nil, errors.New("script.Join: a component from ReadRuntime lacks declarations: use Read")
	}
	opts = given.Options(c.Blocks.Root, opts)
	stage := new(budget.Meter).Begin(budget.In(&opts.Limits), opts.Limits.MemoryBytes)
	defer stage.End(&err)
	j := joiner{Links: &Links{Component: c, limits: opts.Limits.WithDefaults()}, account: stage.Account}

	opts.Mode = tree.SFC
	j.Template, err = m.template.Analyze(c.Blocks.Root, opts)
	if !j.keep(err) {
		return nil, err
	}
	m.resolver.Limits = j.limits
	if j.Scopes, err = m.resolver.Resolve(c.scripts()...); err != nil {
		return nil, err
	}
	j.index()
	j.reserve(len(j.Template.Refs) + len(j.Template.Components) + len(j.Template.Directives))
	j.addVariables(j.Template.Refs, AsVariable)
	j.addMarkup()
	if err := j.addTypes(); err != nil {
		return nil, err
	}
	members := flow{joiner: &j, parents: j.parents, variables: map[*js.Symbol]value{}}
	members.inScripts()
	members.inTemplate(j.Template)
	if err := j.addStyles(&members); err != nil {
		return nil, err
	}
	members.finish()

	sortByStart(j.Uses)
	sortByStart(j.others)
	j.byBinding = map[*Binding][]*Use{}
	for i := range j.Uses {
		if use := &j.Uses[i]; use.Binding != nil {
			j.byBinding[use.Binding] = append(j.byBinding[use.Binding], use)
		}
	}
	return j.Links, j.errors.Err()
}

func sortByStart[T interface{ Span() tree.Range }](list []T) {
	slices.SortFunc(list, func(a, b T) int { return cmp.Compare(a.Span().Start, b.Span().Start) })
}

type joiner struct {
	*Links
	account *budget.Account
	errors  tree.ErrorList

	emits                  map[string]*Emit // by the name in camelCase
	styleModules           map[string]bool
	components, directives map[string]*Entry
	imports                map[string]*Import // by local name
	lazy                   map[string]string  // the sources of variables that defineAsyncComponent makes
}

// keep takes the diagnostics of err, and reports whether work can go on.
func (j *joiner) keep(err error) bool {
	list := (*tree.ErrorList)(nil)
	if !errors.As(err, &list) {
		return err == nil
	}
	for _, d := range list.Diagnostics {
		j.errors.Add(d, j.limits)
	}
	j.errors.Omitted, j.faulty = j.errors.Omitted+list.Omitted, true
	return true
}

func (j *joiner) add(use Use) {
	if len(j.Uses) == cap(j.Uses) {
		j.reserve(len(j.Uses) + 1)
	}
	switch {
	case use.Binding != nil:
		use.Import, use.Source = j.origin(use.Binding.Ident)
	case use.Symbol != nil && use.Symbol.Kind == js.ImportSymbol:
		use.Import, use.Source = j.origin(use.Symbol.Ident)
	case use.Registration != nil:
		use.Import, use.Source = j.origin(use.Registration.Value)
	}
	j.Uses = append(j.Uses, use)
}

// reserve makes room for n more uses, each with its place in a list by binding.
func (j *joiner) reserve(n int) {
	budget.SpendOn[struct {
		Use
		_ [2]*Use
	}](j.account, len(j.Uses)+n)
	j.Uses = slices.Grow(j.Uses, n)
}

func (j *joiner) addOther(at tree.Range, d Declaration) {
	budget.SpendOn[occurrence](j.account, 2)
	j.others = append(j.others, occurrence{at, d})
}

func (j *joiner) resolve(modules ...*js.Module) (*js.Scopes, error) {
	resolver := js.Resolver{Limits: j.limits}
	return resolver.Resolve(modules...)
}

// addStyles adds the names in each v-bind().
func (j *joiner) addStyles(members *flow) error {
	blocks, calls := j.Component.Blocks, len(j.EmitCalls)
	if len(blocks.CSSVars) == 0 {
		return nil // and no parser is made
	}
	parser := expr.Parser{Limits: j.limits}
	for _, piece := range blocks.CSSVars {
		code, err := parser.AnalyzePiece(blocks.Root.Source, piece, tree.InValue)
		if !j.keep(err) {
			return err
		}
		if code != nil {
			j.addVariables(code.Refs, AsStyleValue)
			members.inTemplate(code)
		}
	}
	j.EmitCalls = j.EmitCalls[:calls] // a style has no business emitting, and the parser has reused those nodes
	return nil
}

// index prepares the lookups by name and by node.
func (j *joiner) index() {
	c, template := j.Component, j.Template
	j.parents = sync.OnceValue(func() *js.Parents { return js.ParentsIn(append(rootsOf(template), c.Script, c.Setup)...) })
	j.props, j.emits, j.styleModules = make(map[string]*Prop, len(c.Props)), make(map[string]*Emit, len(c.Emits)), map[string]bool{}
	for i := range c.Props {
		j.props[casing.Camel(c.Props[i].Name)] = &c.Props[i]
	}
	for i := range c.Emits {
		j.emits[casing.Camel(c.Emits[i].Name)] = &c.Emits[i]
	}
	for _, block := range j.Component.Blocks.Styles {
		if name, ok := block.Attr("module"); ok {
			j.styleModules[cmp.Or(name, "$style")] = true
		}
	}
}

func (j *joiner) addVariables(refs []expr.Ref, role Role) {
	for _, ref := range refs {
		if ref.Free() {
			use := Use{Range: ref.Range, Name: ref.Name, Role: role, Binding: j.Component.Binding(ref.Name), Access: ref.Access, Spelling: ref.Spelling}
			use.BuiltIn = use.Binding == nil && (ref.Global || slices.Contains(instanceNames(), ref.Name) || j.styleModules[ref.Name])
			j.add(use)
		}
	}
}

// instanceNames lists what every component's instance gives its template.
func instanceNames() []string {
	return []string{
		"$attrs", "$data", "$el", "$emit", "$forceUpdate", "$host", "$nextTick", "$options",
		"$parent", "$props", "$refs", "$root", "$slots", "$watch", "$",
	}
}

// UsesOf returns the uses of a binding in the template and the styles.
func (l *Links) UsesOf(b *Binding) []*Use { return l.byBinding[b] }

// ScriptUsesOf returns the uses of a variable or an import in the scripts. A prop
// has none unless it is destructured: see [Links.PropUses].
func (l *Links) ScriptUsesOf(b *Binding) []*js.Ref {
	if b == nil {
		return nil
	}
	if symbol := l.Scopes.SymbolOf(b.Ident); symbol != nil {
		return symbol.Uses
	}
	return nil
}

// Expression returns the tree of the code in a directive's value or in an
// interpolation, or nil if it has none that is valid. For v-for that is the source
// after "in", and for :name without a value the name that it reads.
func (l *Links) Expression(node tree.Node) js.Node {
	var code tree.Range
	switch n := node.(type) {
	case *tree.Interpolation:
		code = n.Expression.Range
	case *tree.Attribute:
		switch {
		case n == nil || n.Directive == nil:
			return nil
		case n.Directive.For != nil:
			code = n.Directive.For.Source.Range
		case n.Quote != tree.NoValue:
			code = n.ValueRange
		case n.Directive.Name == "bind" && !n.Directive.Dynamic && n.Directive.Arg.Len() > 0:
			return &js.Ident{Range: n.Directive.Arg.Range, Name: casing.Camel(n.Directive.Arg.Content)}
		}
	}
	if found := covering(l.Template.Expressions, code.Start); found != nil && found.Range == code {
		return found.Root
	}
	return nil
}

// Parent returns the node that has a node of the scripts or of the template's code
// as a part. It is nil for a script's module, and for the root of a piece of code.
func (l *Links) Parent(node js.Node) js.Node { return l.parents().Of(node) }

// ElementOf returns the element that declares a name in the template: the one
// with the v-for, the v-slot or the code that has it.
func (l *Links) ElementOf(b *expr.Binding) *tree.Element {
	if b == nil {
		return nil
	}
	root := l.Component.Blocks.Root
	return root.ParentOf(root.NodeAt(b.Start))
}

// covering returns the item whose range holds an offset or ends at it, or nil. The list is in order.
func covering[T interface{ Span() tree.Range }](list []T, offset int32) *T {
	after := sort.Search(len(list), func(i int) bool { return list[i].Span().Start > offset })
	if after == 0 || list[after-1].Span().End < offset {
		return nil
	}
	return &list[after-1]
}
