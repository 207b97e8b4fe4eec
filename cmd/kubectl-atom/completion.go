package main

import (
	"strings"

	"github.com/spf13/cobra"
	"sigs.k8s.io/controller-runtime/pkg/client"

	v2 "github.com/atom-operator/atom-operator/api/apps/v2"
)

// completeAtom completes a verb's first argument.
func (c *cli) completeAtom(cmd *cobra.Command, args []string, typed string) (names []string, _ cobra.ShellCompDirective) {
	var atoms v2.AtomList
	if kube, err := c.connect(); len(args) > 0 || err != nil || kube.List(cmd.Context(), &atoms, client.InNamespace(kube.namespace)) != nil {
		return nil, cobra.ShellCompDirectiveNoFileComp
	}
	for _, atom := range atoms.Items {
		if strings.HasPrefix(atom.Name, typed) {
			names = append(names, atom.Name)
		}
	}
	return names, cobra.ShellCompDirectiveNoFileComp
}
