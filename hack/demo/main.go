// Command demo runs the operator and its samples on a throwaway local cluster.
//
//	demo up     starts the cluster in the background and returns once the samples are Ready
//	demo down   stops it
//
// Run it inside the repository, once bin/manager and bin/control-plane are built; `make demo` does all that.
package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/signal"
	"path/filepath"
	"strings"
	"syscall"

	"github.com/atom-operator/atom-operator/hack/localcluster"
)

const simulatedNodes = 3

// demo locates the files that the commands and the background supervisor share.
type demo struct {
	root    string
	cluster localcluster.Options
}

func main() {
	if err := run(os.Args[1:]); err != nil {
		fmt.Fprintln(os.Stderr, "demo:", err)
		os.Exit(1)
	}
}

func run(args []string) error {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM, syscall.SIGHUP)
	defer stop()

	root := localcluster.RepoRoot()
	d := demo{
		root: root,
		cluster: localcluster.Options{
			Dir:               filepath.Join(root, "bin", "demo-cluster"),
			SimulatedNodes:    simulatedNodes,
			ClaimsAndCronJobs: true,
		},
	}
	switch strings.Join(args, " ") {
	case "up":
		return d.up(ctx)
	case "down":
		return d.down(ctx)
	case superviseCommand:
		return d.supervise(ctx)
	default:
		return errors.New("usage: demo up|down")
	}
}

// path returns the path of a file in the demo's directory.
func (d demo) path(name string) string {
	return filepath.Join(d.cluster.Dir, name)
}

func (d demo) kubectl(ctx context.Context, args ...string) (string, error) {
	return localcluster.Kubectl(ctx, d.cluster, "", args...)
}
