package main

import (
	"bufio"
	"encoding/json"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"time"

	"github.com/vuelex/vuelex/internal/testkit/npm"
)

// hasVize reports whether Vize's pinned binary runs here.
const hasVize = runtime.GOOS == "linux" && runtime.GOARCH == "amd64"

// node is one long-lived Node process, so that its peers stay warm.
type node struct {
	modules string
	cmd     *exec.Cmd
	in      io.WriteCloser
	out     *bufio.Reader
}

func startNode(dir string, sets map[inputSet][]string) (*node, error) {
	packages := []string{"@vue/compiler-dom@3.5.49", "@vue/compiler-sfc@3.5.49", "vue-template-compiler@2.7.16"}
	if hasVize {
		packages = append(packages, "@vizejs/native-linux-x64-gnu@0.859.0")
	}
	modules, err := npm.Install(packages...)
	if err != nil {
		return nil, err
	}
	data, err := json.Marshal(sets)
	if err != nil {
		return nil, err
	}
	inputs := filepath.Join(dir, "inputs.json")
	if err := os.WriteFile(inputs, data, 0o666); err != nil {
		return nil, err
	}

	n := &node{modules: modules, cmd: nodeCommand("peers.js", modules, inputs)}
	if n.in, err = n.cmd.StdinPipe(); err != nil {
		return nil, err
	}
	out, err := n.cmd.StdoutPipe()
	if err != nil {
		return nil, err
	}
	n.out = bufio.NewReader(out)
	return n, n.cmd.Start()
}

func nodeCommand(args ...string) *exec.Cmd {
	cmd := exec.Command("node", args...)
	cmd.Env, cmd.Stderr = append(os.Environ(), "NODE_ENV=production"), os.Stderr
	return cmd
}

func (n *node) stop() {
	_ = n.in.Close()
	_ = n.cmd.Wait()
}

// side returns a peer of peers.js. Node times it, so the pipe costs it nothing.
func (n *node) side(name, peer string, set inputSet) side {
	return side{name: name, run: func(passes int) (time.Duration, error) {
		var elapsed time.Duration
		if _, err := fmt.Fprintln(n.in, peer, set, passes); err != nil {
			return 0, err
		}
		_, err := fmt.Fscanln(n.out, &elapsed)
		return elapsed, err
	}}
}
