package main

import (
	"context"
	"fmt"

	"k8s.io/cli-runtime/pkg/genericclioptions"
	"k8s.io/cli-runtime/pkg/genericiooptions"

	"github.com/atom-operator/atom-operator/controllers/atom/inspect"
)

// cli is what every verb is given: the streams, and the flags that choose a cluster.
type cli struct {
	genericiooptions.IOStreams
	kube *genericclioptions.ConfigFlags
}

// remarkf writes one printable line to stderr.
func (c *cli) remarkf(format string, args ...any) {
	_, _ = fmt.Fprintln(c.ErrOut, inspect.Line(fmt.Sprintf(format, args...)))
}

// HandleWarningHeaderWithContext passes the API server's warnings on.
func (c *cli) HandleWarningHeaderWithContext(_ context.Context, _ int, _, text string) {
	c.remarkf("Warning: %s", text)
}
