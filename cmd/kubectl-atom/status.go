package main

import (
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/spf13/cobra"
	"k8s.io/cli-runtime/pkg/genericclioptions"
	"k8s.io/cli-runtime/pkg/printers"
	"sigs.k8s.io/controller-runtime/pkg/client"

	v2 "github.com/atom-operator/atom-operator/api/apps/v2"
	"github.com/atom-operator/atom-operator/cmd/kubectl-atom/internal/overview"
)

type statusOptions struct {
	*cli
	allNamespaces, watch bool
	timeout              time.Duration
	print                *genericclioptions.PrintFlags
	// name is empty if all Atoms are asked for.
	name string
	// objects is nil unless --output is given.
	objects printers.ResourcePrinter
}

func newStatus(c *cli) *cobra.Command {
	o := &statusOptions{cli: c, print: genericclioptions.NewPrintFlags("")}
	cmd := &cobra.Command{
		Use:   "status [NAME]",
		Short: "Show how an app is doing, and what to do if it is in trouble",
		Long: `Show an app's state, URL, rollout, children and pods, and the cause of any trouble with what to do next. Without a name, list all Atoms.

With --watch, the exit code is 0 once they are Ready, and 1 if one stalls, is paused or deleted, or the time runs out.
It waits on while a canary waits to be promoted.`,
		Example: `  # One app, and all of the namespace
  kubectl atom status shop
  kubectl atom status

  # Fail a pipeline unless the rollout succeeds
  kubectl apply -f shop.yaml && kubectl atom status shop --watch --timeout=10m`,
		ValidArgsFunction: c.completeAtom,
		RunE: func(cmd *cobra.Command, args []string) error {
			if err := o.complete(args); err != nil {
				return err
			}
			return o.run(cmd.Context())
		},
	}
	cmd.Flags().BoolVarP(&o.allNamespaces, "all-namespaces", "A", false, "List the Atoms of every namespace")
	cmd.Flags().BoolVarP(&o.watch, "watch", "w", false, "Follow the rollout to its end")
	cmd.Flags().DurationVar(&o.timeout, "timeout", 0, "With --watch, how long to wait; 0 is for ever")
	o.print.AddFlags(cmd)
	return cmd
}

func (o *statusOptions) complete(args []string) (err error) {
	switch {
	case len(args) > 1 || len(args) == 1 && args[0] == "":
		return errors.New("give one Atom, or none for all")
	case len(args) == 1 && o.allNamespaces:
		return errors.New("give either a name or --all-namespaces")
	case o.timeout < 0 || o.timeout > 0 && !o.watch:
		return errors.New("--timeout takes a positive duration, and needs --watch")
	case len(args) == 1:
		o.name = args[0]
	}
	if *o.print.OutputFormat != "" || *o.print.TemplatePrinterFlags.TemplateArgument != "" {
		o.objects, err = o.print.ToPrinter()
	}
	return err
}

func (o *statusOptions) run(ctx context.Context) error {
	kube, err := o.connect()
	if err != nil {
		return err
	}
	if o.allNamespaces {
		kube.namespace = ""
	}
	atoms, err := o.read(ctx, kube)
	if err != nil {
		return err
	}
	if !o.watch {
		return o.show(ctx, kube, atoms)
	}
	atoms, isReady, err := o.follow(ctx, kube, atoms)
	if err != nil {
		return err
	}
	if err := o.show(ctx, kube, atoms); err != nil || isReady && len(atoms) > 0 {
		return err
	}
	return exitNo
}

func (o *statusOptions) read(ctx context.Context, kube *cluster) (atoms []*v2.Atom, err error) {
	if o.name != "" {
		atom, err := kube.atom(ctx, o.name)
		return []*v2.Atom{atom}, err
	}
	var list v2.AtomList
	if err := kube.List(ctx, &list, client.InNamespace(kube.namespace)); err != nil {
		return nil, explainNoAtoms(err)
	}
	for i := range list.Items {
		atoms = append(atoms, &list.Items[i])
	}
	if len(atoms) == 0 {
		o.remarkf("No Atoms found.")
	}
	return atoms, nil
}

func (o *statusOptions) show(ctx context.Context, kube *cluster, atoms []*v2.Atom) (err error) {
	switch {
	case o.objects != nil:
		err = o.printObjects(atoms)
	case len(atoms) == 0:
	case o.name != "":
		_, err = fmt.Fprint(o.Out, o.printer().Screen(kube.readApp(ctx, atoms[0])))
	default:
		_, err = fmt.Fprint(o.Out, o.printer().Table(atoms, o.allNamespaces))
	}
	return err
}

func (o *statusOptions) printObjects(atoms []*v2.Atom) error {
	list := &v2.AtomList{Items: []v2.Atom{}}
	list.SetGroupVersionKind(v2.GroupVersion.WithKind("AtomList"))
	for i, atom := range atoms {
		list.Items = append(list.Items, *atom)
		list.Items[i].SetGroupVersionKind(atomKind)
	}
	// The printer of names takes no typed list.
	if o.name == "" && *o.print.OutputFormat != "name" {
		return o.objects.PrintObj(list, o.Out)
	}
	for i := range list.Items {
		if err := o.objects.PrintObj(&list.Items[i], o.Out); err != nil {
			return err
		}
	}
	return nil
}

func (o *statusOptions) printer() overview.Printer {
	return overview.Printer{
		Now:            time.Now(),
		Colour:         printers.AllowsColorOutput(o.Out),
		NamesNamespace: o.allNamespaces || *o.kube.Namespace != "",
		Context:        *o.kube.Context,
	}
}
