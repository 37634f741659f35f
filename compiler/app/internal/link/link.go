// Package link cuts one bundle into chunks that run its modules in the order in
// which a browser would run them unbundled.
//
// esbuild's own chunks keep no order. So it is given all modules, the lazy ones too, as
// static imports, and returns them in one scope with unique names, each under a comment.
// This package moves their text into chunks, and adds the imports and exports between those.
package link

// A Marker is a global function whose calls stand for what is known only once the chunks are.
type Marker string

// The markers. All but Export take one string.
const (
	Import  Marker = "__vuelex_import" // the arguments with which a lazy module is loaded
	URL     Marker = "__vuelex_url"    // the address of a file
	Refusal Marker = "__vuelex_refuse" // an error, if the call reaches the output
	Export  Marker = "__vuelex_export" // its argument becomes the default export of the chunk
)

// Registry is the global object with which modules register for hot replacement, in any order.
const Registry = "__vuelex_hot"

// A Call is a use of a marker.
type Call struct {
	Marker Marker
	Key    string
}

// Input is esbuild's output, which is not minified for white space, and its graph.
type Input struct {
	Code, Map string
	Modules   map[string]*Module // by the names in esbuild's comments
	Entries   []string
	Lazy      map[string]string // by the key of an Import, the module that calls Export for it
	Globals   map[string]string // the expressions that take the place of some free names
	Compact   bool              // leave out white space and comments
}

// A Module is a node of the graph.
type Module struct {
	Imports []string        // in order
	Static  map[string]bool // those that a statement imports, and that so run before it

	JSON     bool   // its default export is data
	Sheet    bool   // it stands for a style sheet
	ScopedTo string // the component without whose code that sheet is dropped

	Package     string // the package that declares it free of side effects, or ""
	NodeInterop bool   // the default export of CommonJS is module.exports, whatever that holds
}

// A Plan says which chunks and style sheets each root needs.
type Plan struct {
	Roots  []*Root // the entries in their order, and then the lazy modules that can be reached
	Chunks []*Chunk
	Styles []*Styles

	// Wrapped has the modules that esbuild runs on demand, for require. All that they
	// import runs with them, so the plan is wrong if one of them has a lazy import.
	Wrapped []string

	bundle *bundle
	lazy   map[string]*Root // by module
}

// A Root is a module that a page or an import() starts from.
type Root struct {
	Module string
	IsLazy bool
	Chunk  *Chunk    // the one to import
	Styles []*Styles // those that are not sure to be loaded already, in order

	index  int
	node   *node
	loaded bitset  // the nodes that have started whenever this root is asked for
	order  []*node // the others that it reaches, as they run
}

// A Chunk is a script of the output.
type Chunk struct {
	Module  string   // the last that it has
	Root    *Root    // whose chunk it is, or nil
	Imports []*Chunk // in order
	Calls   []Call

	// The caller may set these before the chunk is printed.
	Preamble, Epilogue string

	nodes    []*node
	bindings map[*Chunk][]string // the names that it imports
	exports  []string
}

// Styles are sheets that are always loaded together, in this order.
type Styles struct{ Sheets []string }

// New plans the chunks.
func New(in Input) (*Plan, error) {
	b, err := read(in)
	if err != nil {
		return nil, err
	}
	p := &Plan{bundle: b, lazy: map[string]*Root{}}
	for _, n := range b.nodes {
		if n.wrapper != nil {
			p.Wrapped = append(p.Wrapped, n.name)
		}
	}
	b.connect()
	p.findRoots()
	p.partition()
	p.groupStyles()
	p.wire()
	return p, nil
}

// Lazy returns the root that a call of Import loads, or nil.
func (p *Plan) Lazy(key string) *Root { return p.lazy[p.bundle.Lazy[key]] }

// Awaits reports whether the chunk, or one that it imports, awaits at its top level.
func (c *Chunk) Awaits() bool { return c.nodes[len(c.nodes)-1].waits != nil }

// HasEffects reports whether running a module may do more than to declare its exports.
func (p *Plan) HasEffects(module string) bool {
	n := p.bundle.byName[module]
	return n != nil && (n.effects || n.wrapper != nil)
}
