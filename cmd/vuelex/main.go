// Vuelex parses, checks and compiles Vue templates and components as Vue's own
// compilers do, and builds applications. Run "vuelex help" for its commands.
package main

import (
	"cmp"
	"fmt"
	"io"
	"math"
	"os"
	"runtime"
	"runtime/debug"
	"sync"

	"github.com/mattn/go-colorable"
	"github.com/spf13/cobra"
	"golang.org/x/term"

	"github.com/vuelex/vuelex/cmd/vuelex/internal/report"
	"github.com/vuelex/vuelex/internal/base/termtext"
	"github.com/vuelex/vuelex/lexer"
)

// The exit statuses.
const (
	exitClean   = 0
	exitSyntax  = 1
	exitTrouble = 2
)

// app is one run of the command.
type app struct {
	stdin          io.Reader
	stdout, stderr io.Writer
	stderrLock     *sync.Mutex
	terminal       bool // stdout is one
	colour         bool
	limitHeap      func(bytes int) // nil if the process is not the command's own
	growHeap       func()          // lets the first collection wait for that limit; nil in tests

	settings
	totals report.Totals
}

func main() {
	terminal := term.IsTerminal(int(os.Stdout.Fd()))
	a := app{
		stdin: os.Stdin, stdout: os.Stdout, stderr: os.Stderr, terminal: terminal, limitHeap: limitHeap,
		colour: terminal && os.Getenv("NO_COLOR") == "" && os.Getenv("TERM") != "dumb",
	}
	restore := func() {}
	if a.colour {
		restore = colorable.EnableColorsStdout(&a.colour) // on Windows, a console must be asked
	}
	if os.Getenv("GOGC") == "" {
		undo := postponeCollection(3200) // it is then due at 128 MB
		a.growHeap = func() {
			undo()
			adviseHugePages(min(a.limits.MemoryBytes, 1<<30) / 2)
			postponeCollection(-1)
		}
	}
	status := a.run(os.Args[1:])
	restore()
	os.Exit(status)
}

// postponeCollection makes the next garbage collection due at another percentage, and later ones as usual.
// It so spares most runs any, without letting the heap of a large input grow more than usual.
func postponeCollection(percent int) (undo func()) {
	usual := debug.SetGCPercent(percent)
	cleanup := runtime.AddCleanup(new([64]byte), func(int) { debug.SetGCPercent(usual) }, 0)
	return func() {
		cleanup.Stop()
		debug.SetGCPercent(usual)
	}
}

// limitHeap has garbage collected before it takes the process far past the limit
// on memory. Left alone, the heap grows to twice what is in use.
func limitHeap(bytes int) {
	const runtimeAndBuffers = 64 << 20
	if os.Getenv("GOMEMLIMIT") == "" {
		debug.SetMemoryLimit(min(int64(bytes), math.MaxInt64-runtimeAndBuffers) + runtimeAndBuffers)
	}
}

// checkedWriter keeps its first error, for cobra, which drops those of the help.
type checkedWriter struct {
	io.Writer
	err error
}

func (w *checkedWriter) Write(p []byte) (int, error) {
	if w.err == nil {
		_, w.err = w.Writer.Write(p)
	}
	return len(p), nil
}

// run returns the exit status.
func (a *app) run(args []string) int {
	a.stderrLock = new(sync.Mutex)
	root := a.rootCommand()
	root.SetArgs(args)
	root.SetIn(a.stdin)
	help := &checkedWriter{Writer: a.stdout}
	root.SetOut(help)
	root.SetErr(a.stderr)
	err := root.Execute()
	if err = cmp.Or(err, help.err); err != nil && !isClosedPipe(err) {
		a.complain(termtext.Lines(err.Error()))
		return exitTrouble
	}
	switch {
	case a.totals.Refused > 0:
		return exitTrouble
	case a.totals.Faulty > 0:
		return exitSyntax
	}
	return exitClean
}

func (a *app) complain(text string) { a.writeError("vuelex: " + text + "\n") }

// writeError may be called by any worker.
func (a *app) writeError(text string) {
	a.stderrLock.Lock()
	defer a.stderrLock.Unlock()
	_, _ = io.WriteString(a.stderr, text) // there is nowhere left to report a failure
}

func (a *app) rootCommand() *cobra.Command {
	root := &cobra.Command{
		Use:   "vuelex",
		Short: "Parse, check, compile and build Vue templates and components",
		Long: `Vuelex parses, checks and compiles Vue 3 and Vue 2 templates and components as
Vue's own compilers do, and builds Vue 3 applications.

A PATH is a file, a folder (its .vue files, but not those in node_modules or
hidden folders), or - for standard input. A .vue file is read as a component,
and any other as a bare template.

The exit status is 0 for clean input, 1 for errors in it, and 2 for a usage
error, nothing to read, a file that cannot be read, or a limit.`,
		Example: `  vuelex check src
  vuelex parse App.vue
  echo '<p>{{ greeting }}</p>' | vuelex parse -`,
		Version:       version(),
		SilenceErrors: true,
		SilenceUsage:  true,
		PersistentPreRunE: func(cmd *cobra.Command, _ []string) error {
			if a.recover && a.dialect == lexer.Vue2 {
				return usageError(cmd, "--recover is for Vue 3")
			}
			if a.limitHeap != nil {
				a.limitHeap(a.limits.MemoryBytes)
			}
			return nil
		},
	}
	root.CompletionOptions.HiddenDefaultCmd = true
	root.SetFlagErrorFunc(func(cmd *cobra.Command, err error) error { return usageError(cmd, err.Error()) })
	a.addFlags(root)
	root.AddCommand(
		a.checkCommand(), a.parseCommand(), a.sfcCommand(), a.printCommand(), a.tokensCommand(),
		a.refsCommand(), a.describeCommand(), a.compileCommand(), a.typecheckCommand(), a.buildCommand(), a.traceCommand(), a.diagramCommand(),
	)
	root.InitDefaultHelpCmd()
	if help, _, err := root.Find([]string{"help"}); err == nil {
		help.Args = needTopic
	}
	return root
}

// needTopic makes help on an unknown command a usage error.
func needTopic(help *cobra.Command, args []string) error {
	_, _, err := help.Root().Find(args)
	return err
}

func usageError(cmd *cobra.Command, problem string) error {
	return fmt.Errorf("%s\nRun '%s --help' for usage", termtext.Line(problem), cmd.CommandPath())
}

// needPaths is the Args of a command that reads files.
func needPaths(cmd *cobra.Command, paths []string) error {
	if len(paths) == 0 {
		return usageError(cmd, cmd.Name()+" needs a file, a folder, or - for standard input")
	}
	return nil
}

func version() string {
	if info, ok := debug.ReadBuildInfo(); ok && info.Main.Version != "" {
		return info.Main.Version
	}
	return "(devel)"
}
