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
	Number     uint8
	Start, End int
}

// Spans makes the Scan of a Plug from a scanner's method Scan and its field Errors.
func Spans[Kind, Fault ~uint8, Token ~struct {
	Kind       Kind
	Start, End int
}, Error ~struct {
	Fault      Fault
	Start, End int
}](scan func([]Token) []Token, found *[]Error) func() (tokens, errors []Span) {
	const batchTokens = 128
	var tokens, errors []Span
	buf := make([]Token, 0, batchTokens)
	return func() ([]Span, []Span) {
		buf, tokens, errors = scan(buf[:0]), tokens[:0], errors[:0]
		for _, token := range buf {
			t := struct {
				Kind       Kind
				Start, End int
			}(token)
			tokens = append(tokens, Span{uint8(t.Kind), t.Start, t.End})
		}
		for _, err := range *found {
			e := struct {
				Fault      Fault
				Start, End int
			}(err)
			errors = append(errors, Span{uint8(e.Fault), e.Start, e.End})
		}
		*found = (*found)[:0]
		return tokens, errors
	}
}
