package scan

// Plug is a generated scanner in terms that need none of its package's types, so
// that a parser can drive the scanner of a changed spec. The numbers of kinds,
// faults and flags differ from spec to spec, so a Plug gives their names.
type Plug struct {
	Kinds, Faults []string // by number, less one
	Messages      []string // of Faults
	FlagNames     []string // by bit

	// The scanner's fields. Flags and MaxTokens are nil if it has no such field.
	Flags                         *uint32
	Registers                     map[string]*string
	MaxErrors, Omitted, MaxTokens *int

	Reset func(src string)
	// Scan returns the next tokens, and moves the errors found with them out of
	// the scanner. Both lists are valid until the next call.
	Scan          func() (tokens, errors []Span)
	Done, Yielded func() bool
}

// Span is a token or an error, with the number of its kind or fault.
type Span struct {
	Number     uint16
	Start, End int
}

// Spans makes the Scan of a Plug from a scanner's method Scan and its field Errors.
func Spans[K Number, T Token[K], F Number, E Error[F]](scan func([]T) []T, found *[]E) func() (tokens, errors []Span) {
	var tokens, errors []Span
	buf := make([]T, 0, queueTokens)
	return func() ([]Span, []Span) {
		buf, tokens, errors = scan(buf[:0]), tokens[:0], errors[:0]
		for _, t := range buf {
			t := token[K](t)
			tokens = append(tokens, Span{uint16(t.Kind), t.Start, t.End})
		}
		for _, e := range *found {
			e := fault[F](e)
			errors = append(errors, Span{uint16(e.Fault), e.Start, e.End})
		}
		*found = (*found)[:0]
		return tokens, errors
	}
}
