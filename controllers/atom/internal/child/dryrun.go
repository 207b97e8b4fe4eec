package child

import (
	"context"
	"encoding/json"
	"slices"
	"strings"

	"gomodules.xyz/jsonpatch/v2"
	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/types"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/atom-operator/atom-operator/controllers/atom/render"
)

// DryRun asks the API server whether it would accept a child, and returns its
// warnings. Those are collected only by a client that has a WarningCollector.
func DryRun(ctx context.Context, c client.Client, wanted Child) ([]string, error) {
	var warnings []string
	ctx = context.WithValue(ctx, warningsKey{}, &warnings)

	var err error
	if wanted.Relation.IsWritable() {
		err = dryRunReplace(ctx, c, wanted.Kind, wanted.withDigest(wanted.AsWritten))
	}
	if !wanted.Relation.IsWritable() || apierrors.IsNotFound(err) {
		err = dryRunCreate(ctx, c, wanted)
	}

	for i, warning := range warnings {
		if path, text, found := strings.Cut(warning, ": "); found && (strings.HasPrefix(path, "spec.") || strings.HasPrefix(path, "metadata.")) {
			warnings[i] = wanted.AtomPath(path) + ": " + text
		} else if strings.HasPrefix(warning, "spec.") {
			warnings[i] = wanted.SpecPath + strings.TrimPrefix(warning, "spec")
		} else {
			warnings[i] = wanted.SpecPath + ": " + warning
		}
	}
	return warnings, err
}

func dryRunCreate(ctx context.Context, c client.Writer, wanted Child) error {
	object := wanted.withDigest(wanted.AsWritten)
	object.SetOwnerReferences(nil)
	if service, ok := object.(*corev1.Service); ok {
		if holder, ok := wanted.Live.(*corev1.Service); ok {
			dropPortsHeldBy(holder, service)
		}
	}
	// The name is checked last, so an object that only collides is valid.
	return client.IgnoreAlreadyExists(c.Create(ctx, object, client.DryRunAll))
}

// dropPortsHeldBy leaves out the node ports that come free together with the name.
func dropPortsHeldBy(holder, service *corev1.Service) {
	for i := range service.Spec.Ports {
		port := &service.Spec.Ports[i]
		if slices.ContainsFunc(holder.Spec.Ports, func(held corev1.ServicePort) bool { return held.NodePort == port.NodePort }) {
			port.NodePort = 0
		}
	}
	if service.Spec.HealthCheckNodePort == holder.Spec.HealthCheckNodePort {
		service.Spec.HealthCheckNodePort = 0
	}
}

// dryRunReplace tries the whole spec in place of the existing one. Unlike a
// create, that checks immutable fields and allows the node ports already held.
// Unlike an apply, it is not swayed by fields that others have added.
func dryRunReplace(ctx context.Context, c client.Writer, kind *render.Kind, object client.Object) error {
	var parts struct {
		Spec json.RawMessage `json:"spec"`
	}
	body, err := json.Marshal(object)
	if err != nil {
		return err
	}
	if err := json.Unmarshal(body, &parts); err != nil {
		return err
	}
	operations := []jsonpatch.Operation{jsonpatch.NewOperation("add", "/spec", parts.Spec), jsonpatch.NewOperation("add", "/metadata/labels", object.GetLabels())}
	if annotations := object.GetAnnotations(); len(annotations) > 0 {
		operations = append(operations, jsonpatch.NewOperation("add", "/metadata/annotations", annotations))
	}
	if body, err = json.Marshal(operations); err != nil {
		return err
	}
	return c.Patch(ctx, emptyLike(kind, object), client.RawPatch(types.JSONPatchType, body), client.DryRunAll)
}

type warningsKey struct{}

// WarningCollector hands the API server's warnings to the dry run that caused them.
type WarningCollector struct{}

// HandleWarningHeaderWithContext implements rest.WarningHandlerWithContext.
func (WarningCollector) HandleWarningHeaderWithContext(ctx context.Context, _ int, _, text string) {
	if warnings, ok := ctx.Value(warningsKey{}).(*[]string); ok {
		*warnings = append(*warnings, text)
	}
}
