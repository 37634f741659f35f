package tsc

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"runtime"
	"strconv"
	"strings"
	"time"
)

// Run checks the project of a configuration, and lists its files. Paths in the result are absolute.
func Run(ctx context.Context, program, config, dir string, memoryBytes int) (*Output, error) {
	// Only the pretty form tells where an error ends.
	cmd := exec.CommandContext(ctx, program, "--project", config, "--runExternalCode", "--pretty", "--listFiles", "--locale", "en",
		"--checkers", strconv.Itoa(checkers()))
	cmd.Dir, cmd.WaitDelay = dir, time.Second
	cmd.Env = cmd.Environ()
	if os.Getenv("GOGC") == "" && os.Getenv("GOMEMLIMIT") == "" { // nearly all that it allocates stays in use, so collecting early is wasted
		cmd.Env = append(cmd.Env, "GOGC=off", "GOMEMLIMIT="+strconv.Itoa(memoryBytes))
	}
	var complaints head
	cmd.Stderr = &complaints
	stdout, err := cmd.StdoutPipe()
	if err == nil {
		err = cmd.Start()
	}
	if err != nil {
		return nil, fmt.Errorf("cannot run TypeScript: %w", err)
	}
	out, readErr := read(stdout, dir)
	err = cmd.Wait()
	if ctx.Err() != nil {
		return nil, ctx.Err()
	}

	// A panic ends with the same status as errors do, so only the summary tells that the run was whole.
	var exit *exec.ExitError
	if readErr == nil && (err == nil && len(out.Files) > 0 || errors.As(err, &exit) && exit.ExitCode() > 0 && out.summed && len(out.Errors) > 0) {
		return out, nil
	}
	if versionErr := CheckVersion(ctx, program); versionErr != nil && len(complaints) == 0 {
		return nil, versionErr
	}
	cause := errors.Join(err, readErr)
	if cause == nil {
		cause = errors.New("it has listed no files")
	}
	return nil, fmt.Errorf("%s has crashed, and nothing was checked: %w\n%s", program, cause, strings.TrimSpace(string(complaints)))
}

// checkers is how many of tsc's checkers to run. Each repeats the work on shared types, so one without a core of its own is a loss.
func checkers() int { return min(runtime.GOMAXPROCS(0), 4) }

// head keeps the start of what is written to it.
type head []byte

func (h *head) Write(p []byte) (int, error) {
	const most = 2 << 10
	*h = append(*h, p[:min(len(p), most-len(*h))]...)
	return len(p), nil
}
