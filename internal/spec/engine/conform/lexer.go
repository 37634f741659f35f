// Package conform checks a generated lexer: against the interpreter of its spec,
// and each way to run it against the others.
package conform

import (
	"fmt"
	"io"
	"iter"
	"math"
	"reflect"

	"github.com/vuelex/vuelex/gen/scan"
	"github.com/vuelex/vuelex/internal/spec/engine/machine"
)

// Kind is a generated package's type of that name.
type Kind interface {
	scan.Number
	fmt.Stringer
}

// Source is what a generated Scanner and Stream have in common.
type Source[T any] interface {
	Next() (T, bool)
	Peek() (T, bool)
	All() iter.Seq[T]
	Text(T) string
	Position(int) scan.Position
}

// Scanner is a generated package's *Scanner.
type Scanner[K Kind, T scan.Token[K], F scan.Number, E scan.Error[F]] interface {
	Source[T]
	Scan([]T) []T
	Done() bool
	Save() scan.Snapshot[T]
	Restore(scan.Snapshot[T]) error
	Document() *scan.Document[K, T, F, E]
}

// Stream is a generated package's *Stream.
type Stream[T any] interface {
	Source[T]
	Err() error
}

// Lexer is a generated package in terms that need none of its types.
type Lexer struct {
	kindName   func(index int) string
	newScanner func(src string) scanner
	newStream  func(io.Reader) stream
}

type token = machine.Token

// fault is a generated Error, with the index of its Fault.
type fault struct {
	machine.Error
	at scan.Position
}

type source struct {
	fields     reflect.Value // the struct, as no interface can have its fields
	next, peek func() (token, bool)
	all        iter.Seq[token]
	text       func(token) string
	position   func(int) scan.Position
}

type stream struct {
	source
	err func() error
}

type scanner struct {
	source
	scan     func(size int) []token
	done     func() bool
	save     func() (offset int, rest any) // rest can be compared
	restore  func(offset int, rest any) error
	document func() document
}

type document struct {
	edit     func(start, end int, text string) (scan.Change[token], error)
	all      iter.Seq[token]
	errors   func() []fault
	text     func() string
	position func(int) scan.Position
}

// fields is the type under a generated Token.
type fields[K any] struct {
	Kind       K
	Start, End int
}

func plain[K Kind, T scan.Token[K]](t T) token {
	f := fields[K](t)
	return token{Kind: int(f.Kind) - 1, Start: f.Start, End: f.End}
}

func plainList[K Kind, T scan.Token[K]](tokens []T) (list []token) {
	for _, t := range tokens {
		list = append(list, plain[K](t))
	}
	return list
}

func plainSeq[K Kind, T scan.Token[K]](tokens iter.Seq[T]) iter.Seq[token] {
	return func(yield func(token) bool) { tokens(func(t T) bool { return yield(plain[K](t)) }) }
}

func plainSource[K Kind, T scan.Token[K]](s Source[T]) source {
	value := reflect.ValueOf(s).Elem()
	value.FieldByName("MaxErrors").SetInt(math.MaxInt)
	return source{
		fields:   value,
		next:     func() (token, bool) { t, ok := s.Next(); return plain[K](t), ok },
		peek:     func() (token, bool) { t, ok := s.Peek(); return plain[K](t), ok },
		all:      plainSeq[K](s.All()),
		text:     func(t token) string { return s.Text(T(fields[K]{K(t.Kind + 1), t.Start, t.End})) },
		position: s.Position,
	}
}

// New takes a generated package's NewScanner and NewStream.
func New[S Scanner[K, T, F, E], R Stream[T], K Kind, T scan.Token[K], F scan.Number, E scan.Error[F]](newScanner func(string) S, newStream func(io.Reader) R) Lexer {
	return Lexer{
		kindName: func(index int) string { return K(index + 1).String() },
		newStream: func(r io.Reader) stream {
			s := newStream(r)
			return stream{plainSource[K, T](s), s.Err}
		},
		newScanner: func(src string) scanner {
			s := newScanner(src)
			return scanner{
				source: plainSource[K, T](s),
				scan:   func(size int) []token { return plainList[K](s.Scan(make([]T, 0, size))) },
				done:   s.Done,
				save: func() (offset int, rest any) {
					saved := s.Save()
					offset, saved.Offset = saved.Offset, 0
					return offset, saved
				},
				restore: func(offset int, rest any) error {
					saved, _ := rest.(scan.Snapshot[T])
					saved.Offset = offset
					return s.Restore(saved)
				},
				document: func() document { return plainDocument(s.Document()) },
			}
		},
	}
}

func plainDocument[K Kind, T scan.Token[K], F scan.Number, E scan.Error[F]](d *scan.Document[K, T, F, E]) document {
	return document{
		edit: func(start, end int, text string) (scan.Change[token], error) {
			c, err := d.Edit(start, end, text)
			return scan.Change[token]{Index: c.Index, Removed: c.Removed, Added: plainList[K](c.Added)}, err
		},
		all:    plainSeq[K](d.All()),
		errors: func() []fault { return faults(reflect.ValueOf(d.Errors())) },
		text:   d.String, position: d.Position,
	}
}

func faults(errors reflect.Value) (list []fault) {
	for i := range errors.Len() {
		e := errors.Index(i)
		number := func(field int) int { return int(e.Field(field).Int()) }
		list = append(list, fault{
			machine.Error{Fault: int(e.Field(0).Uint()) - 1, Start: number(1), End: number(2)},
			scan.Position{Line: number(3), Column: number(4)},
		})
	}
	return list
}

func (s source) errors() []fault { return faults(s.fields.FieldByName("Errors")) }

func (s source) setFlags(flags uint32) {
	if field := s.fields.FieldByName("Flags"); field.IsValid() {
		field.SetUint(uint64(flags))
	}
}

func (s scanner) seek(state int) {
	seek := s.fields.Addr().MethodByName("Seek")
	seek.Call([]reflect.Value{reflect.ValueOf(0), reflect.ValueOf(state).Convert(seek.Type().In(1))})
}

// place returns the offset, the state and the pushed states of a scanner.
func (s scanner) place() place {
	var stack []int
	if field := s.fields.FieldByName("stack"); field.IsValid() {
		for i := range field.Len() {
			stack = append(stack, int(field.Index(i).Uint()))
		}
	}
	offset, _ := s.save()
	return newPlace(offset, int(s.fields.FieldByName("state").Uint()), stack)
}
