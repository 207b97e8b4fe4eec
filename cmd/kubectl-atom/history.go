package main

import (
	"cmp"
	"fmt"
	"strings"
	"time"

	"github.com/spf13/cobra"
	"k8s.io/cli-runtime/pkg/printers"

	"github.com/atom-operator/atom-operator/cmd/kubectl-atom/internal/release"
	"github.com/atom-operator/atom-operator/cmd/kubectl-atom/internal/revision"
	"github.com/atom-operator/atom-operator/controllers/atom/history"
	"github.com/atom-operator/atom-operator/controllers/atom/inspect"
)

type historyOptions struct {
	*cli
	revision int64
	output   dataFormat
}

// historyEntry is a revision, and how it differs from the one before.
type historyEntry struct {
	history.Revision
	Changes []string `json:"changes,omitempty"`
}

func newHistory(c *cli) *cobra.Command {
	o := &historyOptions{cli: c}
	cmd := &cobra.Command{
		Use:   "history NAME",
		Short: "List an app's revisions, what each changed and how it ended",
		Long: fmt.Sprintf(`List an app's revisions, what each changed and how it ended.

A revision is a pod template with the Atom's config that it reads. The last is
the one that runs, and %d earlier ones are kept.`, history.Limit),
		Example: `  # List the revisions
  kubectl atom history shop

  # Show the template and the config of one
  kubectl atom history shop --revision=3`,
		Args:              takes(cobra.ExactArgs(1)),
		ValidArgsFunction: c.completeAtom,
		RunE:              o.run,
	}
	cmd.Flags().Int64Var(&o.revision, "revision", 0, "The `number` of one revision to show in full.")
	o.output.addTo(cmd, "")
	return cmd
}

func (o *historyOptions) run(cmd *cobra.Command, args []string) error {
	kube, atom, err := o.connectTo(cmd.Context(), args[0])
	if err != nil {
		return err
	}
	revisions, err := inspect.History(cmd.Context(), kube, atom)
	if err != nil {
		return err
	}
	if release.IsHeld(atom) {
		o.remarkf("The spec's revision is not listed, since spec.rollout holds it back; see `kubectl atom status %s`", atom.Name)
	}
	entries := make([]historyEntry, len(revisions))
	for i := range revisions {
		entries[i] = historyEntry{revisions[i], revision.Changes(revisions[:i+1])}
	}
	switch {
	case o.revision != 0:
		i, err := revision.Index(revisions, o.revision)
		if err != nil {
			return err
		}
		o.output = cmp.Or(o.output, "yaml")
		return o.output.print(o.Out, entries[i])
	case o.output != "":
		return o.output.print(o.Out, entries)
	default:
		return o.printTable(entries)
	}
}

func (o *historyOptions) printTable(entries []historyEntry) error {
	table := printers.GetNewTabWriter(o.Out)
	// The table holds its text until it is flushed.
	_, _ = fmt.Fprintln(table, "REVISION\tSTARTED\tIMAGE\tCHANGE\tRESULT")
	for i, entry := range entries {
		outcome := string(entry.Result)
		if reason, _, _ := strings.Cut(entry.Cause, ":"); reason != "" {
			outcome += ": " + reason
		}
		if i == len(entries)-1 {
			outcome += " (current)"
		}
		_, _ = fmt.Fprintf(table, "%d\t%s\t%s\t%s\t%s\n", entry.Number, entry.StartedAt.Local().Format(time.DateTime),
			inspect.Line(imagesOf(entry.Revision)), inspect.Line(cmp.Or(strings.Join(entry.Changes, "; "), "-")), inspect.Line(outcome))
	}
	return table.Flush()
}

func imagesOf(revision history.Revision) string {
	var images []string
	for _, container := range revision.Template.Spec.Containers {
		images = append(images, container.Image)
	}
	return strings.Join(images, ",")
}
