package script

import (
	"slices"
	"strings"

	"github.com/vuelex/vuelex/tree"
	"github.com/vuelex/vuelex/tree/expr"
	"github.com/vuelex/vuelex/tree/internal/embedded"
	"github.com/vuelex/vuelex/tree/js"
)

// typeNames links the names in the types that stand outside the scripts. Vue's
// compiler skips types, so their scopes are TypeScript's own, which package js knows.
type typeNames struct {
	*joiner
	parameters map[string]*js.Symbol   // those of the attribute generic
	top        map[string][]*js.Symbol // of the scripts, where a type and a value may share a name
	steps      int                     // that may still be spent on finding the template's own names
}

func (j *joiner) addTypes() error {
	t := typeNames{joiner: j, steps: 1<<20 + 8*len(j.Component.Blocks.Root.Source)}
	if err := t.generic(); err != nil {
		return err
	}
	var typed []js.Stmt
	for _, e := range j.Template.Expressions {
		for range js.All[*js.Type](e.Root) {
			typed = append(typed, asStatement(e.Root))
			break
		}
	}
	if typed == nil {
		return nil
	}
	module := &js.Module{Body: typed}
	scopes, err := j.resolve(module)
	if err == nil {
		t.link(module, scopes)
	}
	return err
}

func asStatement(root js.Node) js.Stmt {
	switch root := root.(type) {
	case *js.Params:
		return &js.Function{Range: root.Range, Params: root}
	case js.Expr:
		return &js.Evaluate{Range: root.Span(), X: root}
	}
	return root.(js.Stmt)
}

// generic reads the type parameters of <script setup generic="…">, and links the script's uses of them.
func (t *typeNames) generic() error {
	setup := t.Component.Blocks.ScriptSetup
	if setup == nil {
		return nil
	}
	a := setup.Element.Attr("generic")
	if a == nil || strings.TrimSpace(a.Value) == "" {
		return nil
	}
	// They are parsed as those of an alias, at the offset that they have in the file.
	const before, after = "type _<", "\n> = 0"
	start := a.ValueRange.Start - int32(len(before))
	t.account.Spend(int(a.End))
	text := strings.Repeat(" ", int(start)) + before + a.Value + after
	limits := t.limits
	limits.InputBytes = len(text)
	module, err := js.ParseRange(text, js.Range{Start: start, End: int32(len(text))}, js.Options{Lang: js.TS, Limits: limits})
	if _, faulty := err.(*tree.ErrorList); faulty || err == nil && len(module.Body) != 1 { //nolint:errorlint // package js does not wrap it
		t.faulty = true // Vue's compiler ignores the attribute, so this is no error
		return nil
	}
	if err != nil {
		return err
	}
	var written embedded.Source
	written.Set(t.Component.Blocks.Root.Source, a.ValueRange, a.Value, embedded.AllInAttribute)
	parameters := module.Body[0].(*js.TypeAlias).TypeParams
	for _, parameter := range parameters {
		for name := range js.All[*js.Ident](parameter) { // past a character reference, the offsets differ
			name.Range = written.Locate(int(name.Start-a.ValueRange.Start), int(name.End-a.ValueRange.Start))
		}
	}
	scopes, err := t.resolve(module)
	if err != nil {
		return err
	}
	t.parameters = map[string]*js.Symbol{}
	for _, parameter := range parameters {
		if symbol := scopes.SymbolOf(parameter.Name); symbol != nil {
			t.parameters[symbol.Name] = symbol
			t.addOther(parameter.Name.Range, t.ofSymbol(symbol))
		}
	}
	t.link(module, scopes)
	for _, ref := range t.Scopes.Refs {
		if symbol := t.parameters[ref.Ident.Name]; symbol != nil && ref.InType && ref.Symbol == nil && touches(setup.Range, ref.Ident.Start) {
			t.addOther(ref.Ident.Range, t.ofSymbol(symbol))
		}
	}
	return nil
}

// link adds the uses in a module's types.
func (t *typeNames) link(module *js.Module, scopes *js.Scopes) {
	queried := map[js.Expr]bool{} // the names after "typeof", which are those of values
	for query := range js.All[*js.TypeQuery](module) {
		name := query.Name
		for member, ok := name.(*js.Member); ok; member, ok = name.(*js.Member) {
			name = member.X
		}
		queried[name] = true
	}
	for _, ref := range scopes.Refs {
		switch {
		case !ref.InType:
		case ref.Symbol != nil && ref.Symbol != t.parameters[ref.Ident.Name]:
			t.addOther(ref.Ident.Range, t.ofSymbol(ref.Symbol))
		case queried[ref.Ident]:
			t.addQueried(ref.Ident)
		default:
			t.addUse(ref.Ident, js.TypeMeaning|js.NamespaceMeaning)
		}
	}
}

func (t *typeNames) addQueried(name *js.Ident) {
	locals := t.locals(name.Start, func(steps int) bool {
		t.steps -= steps
		return t.steps >= 0
	})
	if i := slices.IndexFunc(locals, func(b *expr.Binding) bool { return b.Name == name.Name }); i >= 0 {
		t.addOther(name.Range, ofLocal(locals[i]))
		return
	}
	t.addUse(name, js.ValueMeaning)
}

// addUse lists a name if the component declares it. Any other is taken for one of TypeScript's globals.
func (t *typeNames) addUse(name *js.Ident, meaning js.Meaning) {
	use := Use{Range: name.Range, Name: name.Name, Role: AsType, Symbol: t.symbol(name.Name, meaning)}
	if use.Symbol != nil {
		use.Binding = t.ofSymbol(use.Symbol).Binding
	} else if meaning == js.ValueMeaning {
		use.Binding = t.Component.Binding(name.Name)
		if t.props[name.Name] != nil {
			t.addPropUse(name.Range, name.Name, expr.Plain)
		}
	}
	if use.Declared() {
		t.add(use)
	}
}

func (t *typeNames) symbol(name string, meaning js.Meaning) *js.Symbol {
	if parameter := t.parameters[name]; parameter != nil && meaning != js.ValueMeaning {
		return parameter
	}
	if t.top == nil {
		t.top = map[string][]*js.Symbol{}
		for _, symbol := range t.Scopes.Top.Symbols {
			t.top[symbol.Name] = append(t.top[symbol.Name], symbol)
		}
	}
	for _, symbol := range t.top[name] {
		if symbol.Meaning&meaning != 0 {
			return symbol
		}
	}
	return nil
}
