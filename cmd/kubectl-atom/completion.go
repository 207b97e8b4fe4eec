package main

import (
	"maps"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/cobra"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	utilruntime "k8s.io/apimachinery/pkg/util/runtime"
	"k8s.io/apimachinery/pkg/util/sets"
	"sigs.k8s.io/controller-runtime/pkg/client"

	v2 "github.com/atom-operator/atom-operator/api/apps/v2"
	nrv1 "github.com/atom-operator/atom-operator/api/noderequest/v1alpha1"
	"github.com/atom-operator/atom-operator/controllers/atom/render"
)

// completer is the program that kubectl looks for to complete the plugin's arguments. A link to the plugin will do.
const completer = "kubectl_complete-atom"

// argumentsOf returns those of a command line, as a request for completions if the program was run as the completer.
func argumentsOf(commandLine []string) []string {
	if strings.TrimSuffix(filepath.Base(commandLine[0]), ".exe") == completer {
		return append([]string{cobra.ShellCompRequestCmd}, commandLine[1:]...)
	}
	return commandLine[1:]
}

func (c *cli) completeFlags(root *cobra.Command) {
	utilruntime.Must(root.RegisterFlagCompletionFunc("namespace", c.completeNamespace))
	utilruntime.Must(root.RegisterFlagCompletionFunc("context", c.completeContext))
}

// completeAtom completes a verb's first argument.
func (c *cli) completeAtom(cmd *cobra.Command, args []string, typed string) (names []string, _ cobra.ShellCompDirective) {
	var atoms v2.AtomList
	if kube, err := c.connect(); len(args) > 0 || err != nil || kube.List(cmd.Context(), &atoms, client.InNamespace(kube.namespace)) != nil {
		return nil, cobra.ShellCompDirectiveNoFileComp
	}
	for _, atom := range atoms.Items {
		names = append(names, atom.Name)
	}
	return startingWith(typed, names)
}

// completeWorkload offers the namespace's Deployments and StatefulSets.
func (c *cli) completeWorkload(cmd *cobra.Command, _ []string, typed string) (names []string, _ cobra.ShellCompDirective) {
	kube, err := c.connect()
	if err != nil {
		return nil, cobra.ShellCompDirectiveNoFileComp
	}
	for _, kind := range []string{render.DeploymentKind, render.StatefulSetKind} {
		var list metav1.PartialObjectMetadataList
		list.SetGroupVersionKind(render.KindNamed(kind).GroupVersionKind)
		// A list that fails offers nothing.
		_ = kube.List(cmd.Context(), &list, client.InNamespace(kube.namespace))
		for _, item := range list.Items {
			if len(item.OwnerReferences) == 0 {
				names = append(names, strings.ToLower(kind)+"/"+item.Name)
			}
		}
	}
	return startingWith(typed, names)
}

func (c *cli) completeNamespace(cmd *cobra.Command, _ []string, typed string) (names []string, _ cobra.ShellCompDirective) {
	var namespaces corev1.NamespaceList
	if kube, err := c.connect(); err != nil || kube.List(cmd.Context(), &namespaces) != nil {
		return nil, cobra.ShellCompDirectiveNoFileComp
	}
	for _, namespace := range namespaces.Items {
		names = append(names, namespace.Name)
	}
	return startingWith(typed, names)
}

func (c *cli) completeNode(cmd *cobra.Command, _ []string, typed string) (names []string, _ cobra.ShellCompDirective) {
	if kube, err := c.connect(); err == nil {
		// A list that fails offers nothing.
		nodes, _ := kube.nodeMetadata(cmd.Context())
		for _, node := range nodes {
			names = append(names, node.Name)
		}
	}
	return startingWith(typed, names)
}

func (c *cli) completeNodeLabel(cmd *cobra.Command, _ []string, typed string) ([]string, cobra.ShellCompDirective) {
	keys := sets.New[string]()
	for _, request := range c.someNoderequests(cmd) {
		keys.Insert(slices.Collect(maps.Keys(request.Labels))...)
	}
	return startingWith(typed, sets.List(keys))
}

// completeResource completes the last of a list.
func (c *cli) completeResource(cmd *cobra.Command, _ []string, typed string) ([]string, cobra.ShellCompDirective) {
	lists, earlier := sets.New[string](), typed[:strings.LastIndex(typed, ",")+1]
	for _, request := range c.someNoderequests(cmd) {
		for name := range request.Status.Resources {
			lists.Insert(earlier + string(name))
		}
	}
	return startingWith(typed, sets.List(lists))
}

// someNoderequests reads few enough to answer a key press at once.
func (c *cli) someNoderequests(cmd *cobra.Command) []nrv1.Noderequest {
	const enough = 500
	var list nrv1.NoderequestList
	if kube, err := c.connect(); err != nil || kube.List(cmd.Context(), &list, client.Limit(enough)) != nil {
		return nil
	}
	return list.Items
}

func (c *cli) completeContext(_ *cobra.Command, _ []string, typed string) ([]string, cobra.ShellCompDirective) {
	config, err := c.kube.ToRawKubeConfigLoader().RawConfig()
	if err != nil {
		return nil, cobra.ShellCompDirectiveNoFileComp
	}
	return startingWith(typed, slices.Sorted(maps.Keys(config.Contexts)))
}

func startingWith(typed string, names []string) ([]string, cobra.ShellCompDirective) {
	return slices.DeleteFunc(names, func(name string) bool { return !strings.HasPrefix(name, typed) }), cobra.ShellCompDirectiveNoFileComp
}
