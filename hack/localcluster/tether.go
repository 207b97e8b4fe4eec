package localcluster

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"syscall"
)

// tetherScript becomes the program, leaving behind a subshell that kills the program's process group when the pipe
// closes. The subshell belongs to that group and outlasts its SIGTERM, so the group's ID cannot have been reused.
// envtest also runs each program with --help, in no group of its own.
const tetherScript = `#!/bin/sh
if [ "$1" != --help ]; then
	(trap '' TERM; read -r _ </dev/fd/%d; kill -s KILL -- -$$) >/dev/null 2>&1 &
fi
exec env %s %s "$@"
`

// A tether kills programs when this process ends, even by SIGKILL or a test's timeout. It is a pipe that they all
// watch and only this process holds open. Pdeathsig is no substitute: envtest cannot set it and macOS lacks it.
type tether struct {
	dir         string
	environment []string
	readEnd     int
	// cut kills every tied program now, and any started later.
	cut func()
	// close cuts the tether and frees it.
	close func()
}

// newTether makes a tether that keeps its scripts in dir. They add the variables in environment, which need no quoting.
func newTether(dir string, environment []string) (*tether, error) {
	// Unlike os.Pipe, this leaves the read end open across exec. The lock keeps the write end from leaking meanwhile.
	syscall.ForkLock.RLock()
	defer syscall.ForkLock.RUnlock()
	var ends [2]int
	if err := syscall.Pipe(ends[:]); err != nil {
		return nil, fmt.Errorf("making a pipe: %w", err)
	}
	readEnd, writeEnd := ends[0], ends[1]
	syscall.CloseOnExec(writeEnd)

	cut := sync.OnceFunc(func() { _ = syscall.Close(writeEnd) })
	return &tether{
		dir:         dir,
		environment: environment,
		readEnd:     readEnd,
		cut:         cut,
		close: sync.OnceFunc(func() {
			cut()
			_ = syscall.Close(readEnd)
		}),
	}, nil
}

// tie returns a script to run in place of program, as the leader of a new process group.
func (t *tether) tie(name, program string) (string, error) {
	// A child forked while the script is open for writing would make running it fail with ETXTBSY.
	syscall.ForkLock.RLock()
	defer syscall.ForkLock.RUnlock()

	path := filepath.Join(t.dir, name)
	script := fmt.Appendf(nil, tetherScript, t.readEnd, strings.Join(t.environment, " "), ShellQuote(program))
	if err := os.WriteFile(path, script, 0o700); err != nil { //nolint:gosec // A script must be executable.
		return "", fmt.Errorf("writing the script that runs %s: %w", name, err)
	}
	return path, nil
}

// ShellQuote returns s as one word of a POSIX shell.
func ShellQuote(s string) string {
	return "'" + strings.ReplaceAll(s, "'", `'\''`) + "'"
}
