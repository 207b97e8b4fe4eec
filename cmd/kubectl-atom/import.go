package main

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"path"
	"strings"

	"github.com/spf13/cobra"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/client-go/discovery"

	v2 "github.com/atom-operator/atom-operator/api/apps/v2"
	"github.com/atom-operator/atom-operator/cmd/kubectl-atom/internal/importer"
	"github.com/atom-operator/atom-operator/cmd/kubectl-atom/internal/manifest"
	"github.com/atom-operator/atom-operator/controllers/atom/render"
)

type importOptions struct {
	*cli
	input       inputFlags
	format      dataFormat
	isAll       bool
	maxReplicas int32
	// forbidden are the resources that the user may not list.
	forbidden []string
}

func newImport(c *cli) *cobra.Command {
	o := &importOptions{cli: c}
	cmd := &cobra.Command{
		Use:   "import (-f FILE|DIR|- | deployment/NAME... | --all)",
		Short: "Turn manifests, or what runs in a namespace, into Atoms",
		Long: `Print an Atom for each Deployment and StatefulSet, with all that belongs to it alone. What is shared or
unknown passes through unchanged, and stderr says why. This changes nothing, and never reads a Secret.

Applying the output adopts the running objects with no restart. A tool that applied them would delete them
once they leave its manifests, so first:

` + importer.FirstSteps(),
		Example: `  # From files, with no cluster
  kubectl atom import -f app.yaml > atoms.yaml
  helm template shop ./chart | kubectl atom import -f -

  # Move a running app in
  kubectl atom import deployment/shop | kubectl apply -f -

  # Everything in a namespace
  kubectl atom import --all -n shop`,
		ValidArgsFunction: c.completeWorkload,
		RunE:              func(cmd *cobra.Command, args []string) error { return o.run(cmd.Context(), args) },
	}
	o.input.addTo(cmd)
	o.format.addTo(cmd, "yaml")
	cmd.Flags().BoolVar(&o.isAll, "all", false, "Import every workload of the namespace.")
	cmd.Flags().Int32Var(&o.maxReplicas, "max-replicas", 10, "The namespace's replica limit. What asks for more pods passes through.")
	return cmd
}

func (o *importOptions) run(ctx context.Context, args []string) (err error) {
	var documents []*manifest.Document
	options := importer.Options{Namespace: *o.kube.Namespace, IsCluster: len(o.input.paths) == 0, MaxReplicas: o.maxReplicas}
	switch isNamed := len(args) > 0; {
	case o.maxReplicas < 1:
		err = errors.New("--max-replicas must be at least 1")
	case !options.IsCluster && !isNamed && !o.isAll:
		documents, err = o.input.read(o.cli)
	case options.IsCluster && isNamed != o.isAll:
		if options.Only, err = workloadsIn(args); err == nil {
			documents, err = o.readNamespace(ctx)
		}
	default:
		err = errors.New("give one of -f FILE, workloads such as deployment/NAME, or --all")
	}
	if err != nil {
		return err
	}
	result, err := importer.Import(documents, options)
	if err != nil {
		return err
	}
	if len(o.forbidden) > 0 {
		o.remarkf("You may not list %s, so any such are neither imported nor seen to share an object", strings.Join(o.forbidden, ", "))
	}
	for _, remark := range result.Remarks {
		o.remarkf("%s", remark)
	}
	return o.printManifests(result.Documents, o.format)
}

// workloadKinds has those that can be named, by kubectl's names for them.
var workloadKinds = map[string]string{
	"deployment": render.DeploymentKind, "deployments": render.DeploymentKind, "deploy": render.DeploymentKind,
	"statefulset": render.StatefulSetKind, "statefulsets": render.StatefulSetKind, "sts": render.StatefulSetKind,
	"cronjob": render.CronJobKind, "cronjobs": render.CronJobKind, "cj": render.CronJobKind,
}

func workloadsIn(args []string) (names []string, err error) {
	var prefix string
	if len(args) > 1 && !strings.Contains(args[0], "/") {
		prefix, args = args[0]+"/", args[1:]
	}
	for _, arg := range args {
		arg = prefix + arg
		resource, name, _ := strings.Cut(arg, "/")
		kind := workloadKinds[schema.ParseGroupResource(strings.ToLower(resource)).Resource]
		if kind == "" || name == "" {
			return nil, fmt.Errorf("%q is none of deployment/NAME, statefulset/NAME and cronjob/NAME", arg)
		}
		names = append(names, kind+"/"+name)
	}
	return names, nil
}

// resourcesToRead are those that Atoms hold, and those that show what else uses them.
func resourcesToRead() []schema.GroupVersionResource {
	resources := []schema.GroupVersionResource{
		v2.GroupVersion.WithResource("atoms"), {Group: "apps", Version: "v1", Resource: "daemonsets"}, {Group: "apps", Version: "v1", Resource: "replicasets"},
		{Group: "batch", Version: "v1", Resource: "jobs"}, {Version: "v1", Resource: "pods"},
	}
	for _, kind := range render.Kinds {
		if kind.Kind != render.RevisionKind {
			resources = append(resources, kind.GroupVersion().WithResource(kind.Resource))
		}
	}
	return resources
}

// readNamespace takes the server's JSON as it is, since a Go type would drop the fields of a newer cluster without a word.
func (o *importOptions) readNamespace(ctx context.Context) (documents []*manifest.Document, err error) {
	kube, err := o.connect()
	if err != nil {
		return nil, err
	}
	server, err := discovery.NewDiscoveryClientForConfig(kube.config)
	if err != nil {
		return nil, err
	}
	for _, resource := range resourcesToRead() {
		root := path.Join("/apis", resource.Group)
		if resource.Group == "" {
			root = "/api"
		}
		answer := server.RESTClient().Get().AbsPath(root, resource.Version).Namespace(kube.namespace).Resource(resource.Resource).Do(ctx)
		raw, _ := answer.Raw()
		switch err := answer.Error(); {
		case apierrors.IsNotFound(err):
			continue
		case apierrors.IsForbidden(err) && resource.Resource != "deployments":
			o.forbidden = append(o.forbidden, resource.Resource)
			continue
		case err != nil:
			return nil, err
		}
		listed, err := manifest.Parse(resource.Resource, bytes.NewReader(raw))
		if documents = append(documents, listed...); err != nil {
			return nil, err
		}
	}
	if len(documents) == 0 {
		return nil, fmt.Errorf("namespace %s is empty, or does not exist", kube.namespace)
	}
	return documents, nil
}
