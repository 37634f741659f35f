package panes

import (
	"cmp"
	"errors"
	"fmt"

	"github.com/vuelex/vuelex/internal/base/message"
	"github.com/vuelex/vuelex/tree"
)

// nowhere is the start and the end of a Row that has no place in the source.
const nowhere = -1

// reportErrors lists the diagnostics in an error, or else the error itself, which is a refusal.
func (j *job) reportErrors(err error) {
	if list, ok := errors.AsType[*tree.ErrorList](err); ok {
		j.Errors += j.list("error", list.Diagnostics, list.Omitted)
	} else if err != nil {
		j.reportRefusal(err)
	}
}

func (j *job) reportWarnings(list tree.WarningList) {
	j.Warnings += j.list("warning", list.Warnings, list.OmittedWarnings)
}

// list adds rows for diagnostics, and returns how many they stand for.
func (j *job) list(severity string, diagnostics []tree.Diagnostic, omitted int) int {
	for _, d := range diagnostics {
		j.Diagnostics = append(j.Diagnostics, j.row(severity, d.Message, string(d.Code), d.Range))
	}
	if omitted > 0 {
		j.Diagnostics = append(j.Diagnostics, Row{severity, fmt.Sprintf("and %d more", omitted), "", nowhere, nowhere})
	}
	return len(diagnostics) + omitted
}

func (j *job) reportRefusal(err error) {
	const remedy = "; the vuelex command takes more than the playground"
	row := Row{"error", err.Error() + remedy, "limit", nowhere, nowhere}
	if placed, ok := errors.AsType[*message.OffsetError](err); ok && int(placed.Offset) <= len(j.Text) {
		at := placed.Offset
		row = j.row("error", placed.Err.Error()+remedy, "limit", tree.Range{Start: at, End: at + int32(len(firstWord(j.Text[at:])))})
	}
	j.Diagnostics, j.refused = append(j.Diagnostics, row), true
	j.Errors++
}

// explainAbsences words the notes of empty tabs. None says that the input lacks what an error may hide.
func (j *job) explainAbsences() {
	lacks := func(things string) string {
		switch {
		case j.refused:
			return "This is not known, as the input passes a limit. See Diagnostics."
		case j.Errors > 0:
			return "No " + things + " were found, but an error may hide some. See Diagnostics."
		}
		return "The input has no " + things + "."
	}
	j.Notes.Tokens = cmp.Or(j.Notes.Tokens, lacks("tokens"))
	j.Notes.Tree = cmp.Or(j.Notes.Tree, lacks("nodes"))
	j.Notes.Interface = lacks("props, events, slots or bindings")
	if j.Bare {
		j.Notes.Interface = "Only a component has an interface. Choose Component to read the input as one."
	} else if j.faultyScript && j.Errors == 0 {
		j.Notes.Interface = "This is not known, as the script cannot be read. Choose Vue 3 to see why."
	}
	if j.Styles.Text == "" {
		j.Styles.Note = cmp.Or(j.Styles.Note, lacks("styles"))
	}
	if j.Code.Text == "" {
		j.Code.Note = cmp.Or(j.Code.Note, "There is no code while the input has errors.")
	}
}
