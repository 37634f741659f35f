package link

import (
	"cmp"
	"fmt"
	"maps"
	"math"
	"slices"
	"strings"
	"sync"

	"github.com/vuelex/vuelex/tree"
	"github.com/vuelex/vuelex/tree/js"
)

// bundle is the input, cut into modules.
type bundle struct {
	Input
	nodes   []*node
	byName  map[string]*node
	runtime *node // esbuild's helpers

	scopes   *js.Scopes
	assigned map[*js.Symbol]bool // the variables at the top that may change
	pieces   []piece             // in the order of the code
	spans    []span              // likewise
	origin   origins

	data map[string]*js.Assign // see findData
	keys map[*js.Ident]string
}

// A node is a module with its code, or a step that has none of its own.
type node struct {
	*Module
	name  string
	index int

	pieces []tree.Range
	first  tree.Range // its namespace object, which a cycle may need before the module runs
	calls  []Call
	uses   []use
	isUsed bool // another node names one of its variables

	wrapper *js.Symbol // the function in which esbuild has put it, if it has
	start   *node      // the step that calls that
	text    string     // of such a step

	effects bool
	awaits  bool // at its top level
	edges   []*node
	placement
}

// use is a variable of another node.
type use struct {
	name string
	of   *node
}

// A piece is a run of statements of one module. Those of its imports may come between two.
type piece struct {
	tree.Range
	node  *node
	stmts []js.Stmt
}

func read(in Input) (*bundle, error) {
	// The inputs have been held to the limits, and the bundle is their sum.
	limits := tree.Limits{InputBytes: math.MaxInt32, MemoryBytes: math.MaxInt, ExpressionDepth: 100_000}
	parts, err := parse(in.Code, js.Options{Limits: limits})
	if err != nil {
		return nil, fmt.Errorf("the bundle is not a valid module: %w", err)
	}
	b := &bundle{Input: in, byName: map[string]*node{}, assigned: map[*js.Symbol]bool{}}
	b.runtime = b.add("", new(Module))
	for _, name := range slices.Sorted(maps.Keys(in.Modules)) {
		b.byName[name] = b.add(name, in.Modules[name])
	}
	b.cut(parts)
	b.findData()

	var resolving sync.WaitGroup
	resolving.Go(func() { b.scopes, err = (&js.Resolver{Limits: limits}).Resolve(parts...) })
	for _, p := range b.pieces {
		for _, stmt := range p.stmts {
			b.scan(p.node, stmt)
		}
	}
	slices.SortFunc(b.spans, compareSpans) // these are nearly all, and there is time now
	sorted := len(b.spans)
	resolving.Wait()
	if err != nil {
		return nil, err
	}
	b.findGlobals()
	b.findUses()
	for _, variable := range b.data {
		b.dropUnread(variable)
	}
	for _, p := range b.pieces {
		b.classify(p)
	}
	sortTail(b.spans, sorted)
	return b, nil
}

func (b *bundle) add(name string, m *Module) *node {
	n := &node{Module: m, name: name, index: len(b.nodes)}
	b.nodes = append(b.nodes, n)
	return n
}

// cut finds the comments that name a module, between the statements at the top.
func (b *bundle) cut(parts []*js.Module) {
	var module js.Module
	for _, part := range parts {
		module.Body, module.Comments = append(module.Body, part.Body...), append(module.Comments, part.Comments...)
	}
	current, stmts := piece{node: b.runtime}, module.Body
	finish := func(end int32) {
		n := 0
		for n < len(stmts) && stmts[n].Span().Start < end {
			n++
		}
		current.End, current.stmts, stmts = end, stmts[:n], stmts[n:]
		if n > 0 {
			b.pieces = append(b.pieces, current)
		}
	}
	next := 0 // the first statement that does not end before the comment
	for _, c := range module.Comments {
		for next < len(module.Body) && module.Body[next].Span().End <= c.Start {
			next++
		}
		isAtTop := next == len(module.Body) || module.Body[next].Span().Start > c.Start
		if n := b.byName[strings.TrimPrefix(c.Text, "// ")]; n != nil && isAtTop {
			finish(c.Start)
			current = piece{Range: tree.Range{Start: c.End}, node: n}
		} else if b.Compact {
			b.spans = append(b.spans, span{Range: c.Range, kind: comment})
		}
	}
	finish(int32(len(b.Code)))
}

// scan finds the markers and the awaits of a statement, and what compacting must know.
func (b *bundle) scan(n *node, stmt js.Stmt) {
	var functionEnd int32 // of the outermost so far
	js.Inspect(stmt, func(x js.Node) bool {
		switch x := x.(type) {
		case *js.Call:
			return !b.scanMarker(n, x)
		case *js.Member:
			b.scanMember(x)
		case *js.Literal:
			if b.Compact && (x.Kind == js.String || x.Kind == js.Regexp) {
				b.spans = append(b.spans, span{Range: x.Range})
			}
		case *js.Template:
			for _, text := range x.Texts {
				b.spans = append(b.spans, span{Range: text.Range})
			}
		case *js.Function:
			functionEnd = max(functionEnd, x.End)
			b.scanParams(x)
		case *js.Unary:
			n.awaits = n.awaits || x.Op == "await" && x.Start >= functionEnd
		case *js.ForEach:
			n.awaits = n.awaits || x.Await && x.Start >= functionEnd
		case *js.Declaration:
			n.awaits = n.awaits || x.Keyword == "await using" && x.Start >= functionEnd
		}
		return true
	})
}

// scanParams turns (a) => into a =>.
func (b *bundle) scanParams(f *js.Function) {
	if !b.Compact || !f.Arrow || len(f.Params.List) != 1 {
		return
	}
	if name, ok := f.Params.List[0].(*js.Ident); ok && b.Code[name.Start-1] == '(' && b.Code[name.End] == ')' {
		b.spans = append(b.spans,
			span{Range: tree.Range{Start: name.Start - 1, End: name.Start}, kind: blank},
			span{Range: tree.Range{Start: name.End, End: name.End + 1}, kind: blank})
	}
}

func (b *bundle) scanMarker(n *node, c *js.Call) (found bool) {
	m := markerOf(c)
	if m == "" {
		return false
	}
	if m == Export {
		b.spans = append(b.spans, span{Range: c.Range, kind: replacement, text: "export{" + c.Args[0].Span().In(b.Code) + " as default}"})
		return true
	}
	key, ok := c.Args[0].(*js.Literal)
	if ok {
		call := Call{m, key.Value()}
		n.calls, b.spans = append(n.calls, call), append(b.spans, span{Range: c.Range, kind: marker, call: call})
	}
	return ok
}

func markerOf(c *js.Call) Marker {
	if callee, ok := c.Callee.(*js.Ident); ok && len(c.Args) == 1 {
		switch m := Marker(callee.Name); m {
		case Import, URL, Refusal, Export:
			return m
		}
	}
	return ""
}

// nodeAt returns the node that has an offset of a statement.
func (b *bundle) nodeAt(offset int32) *node {
	i, _ := slices.BinarySearchFunc(b.pieces, offset, func(p piece, at int32) int { return cmp.Compare(p.End, at+1) })
	return b.pieces[i].node
}

func (b *bundle) findGlobals() {
	for _, ref := range b.scopes.Refs {
		if ref.Symbol != nil {
			continue
		}
		if value, ok := b.Globals[ref.Ident.Name]; ok {
			if ref.Write {
				value = "{}.value"
			}
			b.spans = append(b.spans, span{Range: ref.Ident.Range, kind: replacement, text: "(" + value + ")"})
		}
	}
}

func (b *bundle) findUses() {
	for _, symbol := range b.scopes.Top.Symbols {
		owner := b.nodeAt(symbol.Ident.Start)
		for _, ref := range symbol.Uses {
			if ref.Write {
				b.assigned[symbol] = true
			}
			user := b.nodeAt(ref.Ident.Start)
			if u := (use{symbol.Name, owner}); user != owner && (len(user.uses) == 0 || user.uses[len(user.uses)-1] != u) {
				user.uses, owner.isUsed = append(user.uses, u), true
			}
		}
	}
}
