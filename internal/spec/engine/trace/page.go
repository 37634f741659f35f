package trace

import (
	"crypto/sha256"
	_ "embed"
	"encoding/base64"
	"encoding/json"
	"fmt"
	"html"
	"io"
	"math"
	"strings"

	"github.com/vuelex/vuelex/internal/base/budget"
	"github.com/vuelex/vuelex/internal/base/termtext"
)

// The stepper, which the playground has too.
var (
	//go:embed web/stepper.html
	Markup string
	//go:embed web/stepper.css
	Style string
	//go:embed web/source.js
	SourceScript string
	//go:embed web/stepper.js
	StepperScript string
)

// What makes a page of it.
var (
	//go:embed web/page.html
	pageMarkup string
	//go:embed web/page.js
	pageScript string
)

// mostPageInput is the largest input, in bytes, whose steps a browser shows with ease.
const mostPageInput = 1 << 20

// WritePage runs the scan to its end, and writes the stepper as one HTML file
// that loads nothing. The source is the scan's input, with any text that follows it.
func WritePage(w io.Writer, title, source string, scan Scan) error {
	if len(source) > mostPageInput {
		return fmt.Errorf("%w: the input has %d bytes, and a trace in HTML takes at most %d; one as text takes more", budget.ErrLimit, len(source), mostPageInput)
	}
	data, err := json.Marshal(struct { // which escapes "<", so that no text ends the element that holds it
		Source    string    `json:"source"`
		Chart     *Chart    `json:"chart"`
		Recording Recording `json:"recording"`
	}{source, NewChart(scan.Run.Machine), Record(scan, math.MaxInt)})
	if err != nil {
		return err
	}
	script := SourceScript + StepperScript + pageScript
	_, err = strings.NewReplacer(
		"{{title}}", html.EscapeString(termtext.Line(title)), "{{data}}", string(data), "{{stepper}}", Markup,
		"{{style}}", Style, "{{style hash}}", hash(Style), "{{script}}", script, "{{script hash}}", hash(script),
	).WriteString(w, pageMarkup)
	return err
}

// hash names a text in a content security policy. A browser reads CRLF, which a checkout may have, as LF.
func hash(text string) string {
	sum := sha256.Sum256([]byte(strings.ReplaceAll(text, "\r\n", "\n")))
	return "'sha256-" + base64.StdEncoding.EncodeToString(sum[:]) + "'"
}
