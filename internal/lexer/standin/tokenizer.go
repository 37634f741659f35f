// Package standin lets the scanner of a changed Vue 3 spec do the work of the built-in one.
//
// The tracker and the tree are written for one generated package, and are fast
// because they trust its tokens. So a stand-in translates the other scanner's
// kinds, flags and faults by name, checks that its tags have the usual shape,
// and mirrors its state into the built-in scanner, which then only holds data.
package standin

import (
	"errors"
	"fmt"
	"maps"
	"math"
	"slices"
	"strings"

	"github.com/vuelex/vuelex/gen/scan"
	"github.com/vuelex/vuelex/generated/vue3"
)

// Tokenizer is how to make a changed scanner, and what its names mean. It never changes.
type Tokenizer struct {
	newPlug    func() scan.Plug
	kinds      []vue3.Kind  // by the changed scanner's number, less one
	faults     []vue3.Fault // likewise
	ownFaults  map[vue3.Fault]Fault
	flags      []flagPair
	directives map[string]string
	prefixes   []string // of directives, the longest first
}

// Fault is one that the built-in spec does not have.
type Fault struct{ Name, Message string }

// flagPair is a flag's bit in either scanner.
type flagPair struct {
	builtIn vue3.Flags
	changed uint32
}

// New returns a Tokenizer, or what is wrong with the scanner or the tables.
func New(newPlug func() scan.Plug, kinds map[string]vue3.Kind, directives map[string]string) (*Tokenizer, error) {
	ours, theirs := vue3.NewScanner("").Plug(), newPlug()
	t := &Tokenizer{newPlug: newPlug, ownFaults: map[vue3.Fault]Fault{}}
	err := errors.Join(t.pairMemory(&ours, &theirs), t.mapKinds(&ours, &theirs, kinds), t.mapFaults(&ours, &theirs), t.setDirectives(directives))
	if err != nil {
		return nil, err
	}
	return t, nil
}

func (t *Tokenizer) pairMemory(ours, theirs *scan.Plug) error {
	var missing []string
	for bit, name := range ours.FlagNames {
		if i := slices.Index(theirs.FlagNames, name); i >= 0 {
			t.flags = append(t.flags, flagPair{1 << bit, 1 << i})
		} else if slices.Contains(neededFlags(), name) {
			missing = append(missing, "the flag "+name)
		}
	}
	for _, name := range registerNames() {
		if theirs.Registers[name] == nil {
			missing = append(missing, "the register "+name)
		}
	}
	if missing != nil {
		return fmt.Errorf("the scanner lacks %s; its spec must start from vue3.New()", strings.Join(missing, ", "))
	}
	return nil
}

// neededFlags are those by which the open elements change how text is read.
func neededFlags() []string { return []string{"SFCRoot", "XML", "VPre", "Raw"} }

// registerNames and registersOf have the same order.
func registerNames() [5]string { return [...]string{"Open", "Close", "RawLess", "RawSlash", "RawName"} }

func registersOf(s *vue3.Scanner) [5]*string {
	return [...]*string{&s.RegOpen, &s.RegClose, &s.RegRawLess, &s.RegRawSlash, &s.RegRawName}
}

func (t *Tokenizer) mapKinds(ours, theirs *scan.Plug, kinds map[string]vue3.Kind) error {
	for _, name := range slices.Sorted(maps.Keys(kinds)) {
		if !slices.Contains(theirs.Kinds, name) {
			return fmt.Errorf("Kinds has %q, which is no kind of the scanner", name) //nolint:staticcheck // the name of a field
		}
		if kind := kinds[name]; kind == 0 || int(kind) > len(ours.Kinds) {
			return fmt.Errorf("Kinds maps %q to %d, which is no kind of Vue's tokens", name, kind) //nolint:staticcheck // the name of a field
		}
	}
	for _, name := range theirs.Kinds {
		kind, mapped := kinds[name]
		if i := slices.Index(ours.Kinds, name); !mapped && i >= 0 {
			kind = vue3.Kind(i + 1)
		} else if !mapped {
			kind = vue3.Dropped
		}
		t.kinds = append(t.kinds, kind)
	}
	return nil
}

// mapFaults numbers the new faults after the built-in ones.
func (t *Tokenizer) mapFaults(ours, theirs *scan.Plug) error {
	for i, name := range theirs.Faults {
		number := slices.Index(ours.Faults, name) + 1
		if number == 0 {
			if number = len(ours.Faults) + len(t.ownFaults) + 1; number > math.MaxUint8 {
				return fmt.Errorf("the scanner has more than %d faults of its own", len(t.ownFaults))
			}
			t.ownFaults[vue3.Fault(number)] = Fault{name, theirs.Messages[i]}
		}
		t.faults = append(t.faults, vue3.Fault(number))
	}
	return nil
}

func (t *Tokenizer) setDirectives(directives map[string]string) error {
	t.directives, t.prefixes = maps.Clone(directives), slices.Sorted(maps.Keys(directives))
	for _, prefix := range t.prefixes {
		if prefix == ":" || strings.HasPrefix(prefix, ".") {
			return fmt.Errorf("the shorthand %q is Vue's, and cannot get another meaning", prefix[:1])
		}
		if prefix == "" || !strings.HasPrefix(directives[prefix], "v-") {
			return fmt.Errorf(`Directives maps %q to %q; it must map a prefix to a name that starts with "v-"`, prefix, directives[prefix]) //nolint:staticcheck // the name of a field
		}
	}
	slices.Reverse(t.prefixes) // a prefix sorts before all that start with it
	return nil
}

// Directive returns the name of a directive as Vue would have it written.
func (t *Tokenizer) Directive(head string) string {
	for _, prefix := range t.prefixes {
		if rest, ok := strings.CutPrefix(head, prefix); ok {
			return t.directives[prefix] + rest
		}
	}
	return head
}

// OwnFault describes a fault in the mirrored scanner's Errors, if it is not a built-in one. A nil Tokenizer has none.
func (t *Tokenizer) OwnFault(fault vue3.Fault) (Fault, bool) {
	if t == nil {
		return Fault{}, false
	}
	own, ok := t.ownFaults[fault]
	return own, ok
}

// IsBuiltIn reports whether t changes nothing, as is so if it is nil or zero.
func (t *Tokenizer) IsBuiltIn() bool { return t == nil || t.newPlug == nil }
