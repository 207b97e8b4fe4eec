package main

import (
	"cmp"

	"github.com/spf13/cobra"

	"github.com/atom-operator/atom-operator/cmd/kubectl-atom/internal/manifest"
	"github.com/atom-operator/atom-operator/cmd/kubectl-atom/internal/offline"
	"github.com/atom-operator/atom-operator/controllers/atom/inspect"
)

type renderOptions struct {
	*cli
	input  inputFlags
	format dataFormat
}

func newRender(c *cli) *cobra.Command {
	o := &renderOptions{cli: c}
	cmd := &cobra.Command{
		Use:   "render -f FILE|DIR|-",
		Short: "Print the children of Atoms, with no cluster",
		Long: `Print what the operator would make of each Atom, by the operator's own code. Other objects pass through.
An Atom that asks to adopt is rendered as it would be over the same app, already running.`,
		Example: `  # Check the children against a policy in CI
  kubectl atom render -f atom.yaml | conftest test -`,
		Args: takes(cobra.NoArgs),
		RunE: func(*cobra.Command, []string) error { return o.run() },
	}
	o.input.addTo(cmd)
	o.format.addTo(cmd, "yaml")
	return cmd
}

func (o *renderOptions) run() error {
	documents, err := o.input.read(o.cli)
	if err != nil {
		return err
	}
	var output []manifest.YAML
	for _, document := range documents {
		rendered, err := o.render(document)
		if output = append(output, rendered...); err != nil {
			return err
		}
	}
	return o.printManifests(output, o.format)
}

func (o *renderOptions) render(document *manifest.Document) (rendered []manifest.YAML, err error) {
	if !document.IsAtom() {
		text, err := document.YAML()
		return []manifest.YAML{text}, document.Wrap(err)
	}
	atom, err := document.Atom()
	if err != nil {
		return nil, err
	}
	if err := manifest.First(inspect.Validate(atom)); err != nil {
		return nil, document.Wrap(err)
	}
	atom.Namespace = cmp.Or(atom.Namespace, *o.kube.Namespace)
	for _, child := range offline.Children(atom) {
		text, err := manifest.Marshal(child)
		if rendered = append(rendered, text); err != nil {
			return nil, document.Wrap(err)
		}
	}
	return rendered, nil
}
