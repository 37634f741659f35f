// Package oracle compares the answers of vuelex with those of Vue's own
// compilers, which run in one long-lived Node process.
//
// The comparison is exact. Where it fails, Vue is asked again with its known
// faults mended, one by one and no further, and must then agree.
package oracle

import (
	"bufio"
	"embed"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"testing"

	"github.com/vuelex/vuelex/internal/testkit/npm"
)

//go:embed node/*.js
var scripts embed.FS

// Oracle is a running Node process. It serves one goroutine at a time.
type Oracle struct {
	node     *exec.Cmd
	requests io.WriteCloser
	replies  *json.Decoder
}

// Start starts Node. The first call installs Vue's packages, and needs npm and the network.
func Start() (*Oracle, error) {
	if _, err := exec.LookPath("node"); err != nil {
		return nil, fmt.Errorf("the oracle needs Node 20 or later: %w", err)
	}
	modules, err := npm.Install("@vue/compiler-core@3.5.49", "@vue/compiler-dom@3.5.49", "@vue/compiler-sfc@3.5.49",
		"vue-template-compiler@2.7.16", "vue@2.7.16", "vue-server-renderer@2.7.16")
	if err != nil {
		return nil, err
	}
	dir, err := os.MkdirTemp("", "vuelex-oracle-")
	if err != nil {
		return nil, err
	}
	defer os.RemoveAll(dir) // Node has read the scripts once it answers
	if err := os.CopyFS(dir, scripts); err != nil {
		return nil, err
	}

	o := &Oracle{node: exec.Command("node", "--max-semi-space-size=32", filepath.Join(dir, "node", "main.js"))}
	o.node.Env = append(os.Environ(), "NODE_PATH="+modules, "NODE_ENV=development") // in production, Vue drops errors
	o.node.Stderr = os.Stderr
	if o.requests, err = o.node.StdinPipe(); err != nil {
		return nil, err
	}
	replies, err := o.node.StdoutPipe()
	if err != nil {
		return nil, err
	}
	o.replies = json.NewDecoder(bufio.NewReader(replies))
	if err := o.node.Start(); err != nil {
		return nil, err
	}
	if _, err := o.exchange([]byte("[]\n")); err != nil {
		return nil, errors.Join(err, o.Close())
	}
	return o, nil
}

// ForTest starts an Oracle that lasts as long as the test. It skips the test unless VUELEX_ORACLE is set.
func ForTest(t testing.TB) *Oracle {
	t.Helper()
	if os.Getenv("VUELEX_ORACLE") == "" {
		t.Skip("comparing with Vue needs Node and npm; set VUELEX_ORACLE=1, or run make parity")
	}
	o, err := Start()
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = o.Close() }) // had Node failed, a question would have said so
	return o
}

// Close ends the process.
func (o *Oracle) Close() error { return errors.Join(o.requests.Close(), o.node.Wait()) }

// Verdict is the outcome of a comparison. The zero value means that the answers are the same.
type Verdict struct {
	Faults     []string // the faults of Vue's that explain all differences
	Difference string   // the first difference that none explains
}

type reply struct {
	Verdict
	HTML string
}

// Compare returns a verdict for each question. Many in one call are faster than one a call.
func (o *Oracle) Compare(questions ...Question) ([]Verdict, error) {
	line, err := encode(questions)
	if err != nil {
		return nil, err
	}
	replies, err := o.exchange(line)
	verdicts := make([]Verdict, len(replies))
	for i, r := range replies {
		verdicts[i] = r.Verdict
	}
	return verdicts, err
}

// Render runs compiled code in Vue 2's runtime and returns the HTML. The component's
// other options, such as its data, are given in JavaScript. A warning is an error.
func (o *Oracle) Render(render string, staticRenderFns []string, component string) (string, error) {
	line, err := json.Marshal([]map[string]any{{
		"subject": "runtime", "source": component,
		"ours": map[string]any{"render": render, "staticRenderFns": append([]string{}, staticRenderFns...)},
	}})
	if err != nil {
		return "", err
	}
	replies, err := o.exchange(append(line, '\n'))
	if err != nil {
		return "", err
	}
	if problem := replies[0].Difference; problem != "" {
		return "", fmt.Errorf("in Vue's runtime: %s", problem)
	}
	return replies[0].HTML, nil
}

func (o *Oracle) exchange(line []byte) (replies []reply, err error) {
	if _, err = o.requests.Write(line); err == nil {
		err = o.replies.Decode(&replies)
	}
	if err != nil {
		return nil, fmt.Errorf("no answer from Node: %w", err)
	}
	return replies, nil
}
