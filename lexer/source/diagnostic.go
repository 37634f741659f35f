package source

import "fmt"

// Code is the stable name of a kind of diagnostic, such as "missing-end-tag".
type Code string

// Diagnostic is one error or warning.
type Diagnostic struct {
	Code    Code
	Range          // the culprit; empty where something is missing
	Message string // one line; source text in it is quoted and clipped

	// Related, if not empty, is a second place that explains the first: the
	// start of what was never closed, the earlier of two duplicates, the
	// expression around a faulty token.
	Related Range
}

// ErrorList is the error that comes with the tree of a faulty input. Reach it with errors.As.
type ErrorList struct {
	Diagnostics []Diagnostic // in the order in which Vue reports them
	Omitted     int          // how many more were found past Limits.Diagnostics
}

// Error describes the first diagnostic and counts the others.
func (l *ErrorList) Error() string {
	if len(l.Diagnostics) == 0 {
		return fmt.Sprintf("%d syntax errors", l.Omitted)
	}
	first := l.Diagnostics[0]
	text := fmt.Sprintf("byte %d: %s (%s)", first.Start, first.Message, first.Code)
	if more := len(l.Diagnostics) - 1 + l.Omitted; more > 0 {
		text += fmt.Sprintf(", and %d more", more)
	}
	return text
}

// Add keeps d, or counts it if the list has reached its limit.
func (l *ErrorList) Add(d Diagnostic, limits Limits) {
	if len(l.Diagnostics) < limits.WithDefaults().Diagnostics {
		l.Diagnostics = append(l.Diagnostics, d)
	} else {
		l.Omitted++
	}
}

// Err returns a copy of l as an error, or nil if l is empty.
func (l *ErrorList) Err() error {
	if l == nil || len(l.Diagnostics) == 0 && l.Omitted == 0 {
		return nil
	}
	list := *l
	return &list
}

// WarningList is the part of a result that tells of what Vue accepts, and is likely a mistake.
type WarningList struct {
	Warnings        []Diagnostic
	OmittedWarnings int // how many more were found past Limits.Diagnostics
}

// Warn keeps d, or counts it if the list has reached its limit.
func (l *WarningList) Warn(d Diagnostic, limits Limits) {
	if len(l.Warnings) < limits.WithDefaults().Diagnostics {
		l.Warnings = append(l.Warnings, d)
	} else {
		l.OmittedWarnings++
	}
}

// Merge adds the warnings of another list.
func (l *WarningList) Merge(other WarningList, limits Limits) {
	for _, d := range other.Warnings {
		l.Warn(d, limits)
	}
	l.OmittedWarnings += other.OmittedWarnings
}
