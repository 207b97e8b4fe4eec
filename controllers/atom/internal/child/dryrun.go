package child

import (
	"context"
	"encoding/json"
	"fmt"
	"slices"
	"strings"

	"gomodules.xyz/jsonpatch/v2"
	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/apimachinery/pkg/util/validation/field"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/structured-merge-diff/v6/fieldpath"

	"github.com/atom-operator/atom-operator/controllers/atom/ownership"
	"github.com/atom-operator/atom-operator/controllers/atom/render"
)

// Trial is the API server's answer to a dry run.
type Trial struct {
	// Result is what a live object would become with its whole content replaced. It is nil for a new one.
	Result   client.Object
	Warnings []string
	Err      error
}

// DryRun asks the API server whether it would accept a child. The client needs a
// WarningCollector, and must send JSON: protobuf drops unknown fields without a word.
func DryRun(ctx context.Context, c client.Client, wanted Child) (trial Trial) {
	var warnings []string
	ctx = context.WithValue(ctx, warningsKey{}, &warnings)
	// Strict would give the same paths, but inside one message that quotes the whole object.
	c = client.WithFieldValidation(c, metav1.FieldValidationWarn)

	if wanted.Relation.IsWritable() {
		trial.Result, trial.Err = dryRunReplace(ctx, c, wanted.Kind, wanted.replacement())
	}
	if !wanted.Relation.IsWritable() || apierrors.IsNotFound(trial.Err) {
		trial.Err = dryRunCreate(ctx, c, wanted)
	}

	var unknown field.ErrorList
	for _, warning := range warnings {
		var path string
		if _, err := fmt.Sscanf(warning, "unknown field %q", &path); err == nil {
			unknown = append(unknown, field.Forbidden(field.NewPath(path), "this cluster's "+wanted.Kind.Kind+" has no such field; remove it, or upgrade the cluster"))
		} else {
			trial.Warnings = append(trial.Warnings, wanted.restate(warning))
		}
	}
	if len(unknown) > 0 && (trial.Err == nil || IsWrongField(trial.Err)) {
		// An apply would fail on them, and the other errors may only follow from their loss.
		trial.Err = apierrors.NewInvalid(wanted.Kind.GroupKind(), wanted.Object.GetName(), unknown)
	}
	return trial
}

// restate gives one of the API server's warnings the path of the Atom's field.
func (c Child) restate(warning string) string {
	switch path, text, found := strings.Cut(warning, ": "); {
	case found && (strings.HasPrefix(path, "spec.") || strings.HasPrefix(path, "metadata.")):
		return c.AtomPath(path) + ": " + text
	case strings.HasPrefix(warning, "spec."):
		return c.SpecPath + strings.TrimPrefix(warning, "spec")
	default:
		return c.SpecPath + ": " + warning
	}
}

var loadBalancerClass = fieldpath.MakePathOrDie("spec", "loadBalancerClass")

// replacement is what to try in place of the live object. It has the class that
// a cloud's webhook gave a load balancer, which cannot change and which an apply leaves.
func (c Child) replacement() client.Object {
	object := c.withDigest(c.AsWritten)
	service, isService := object.(*corev1.Service)
	live, _ := c.Live.(*corev1.Service)
	if isService && c.Relation != Adoptable && service.Spec.Type == corev1.ServiceTypeLoadBalancer && service.Spec.LoadBalancerClass == nil {
		if ours, err := ourFields(live); err == nil && !ours.Has(loadBalancerClass) {
			service.Spec.LoadBalancerClass = live.Spec.LoadBalancerClass
		}
	}
	return object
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

// dryRunReplace tries the whole content in place of the existing one. Unlike a
// create, that checks immutable fields and allows the node ports already held.
// Unlike an apply, it is not swayed by fields that others have added.
func dryRunReplace(ctx context.Context, c client.Writer, kind *render.Kind, object client.Object) (client.Object, error) {
	body, err := json.Marshal(object)
	if err != nil {
		return nil, err
	}
	patch, options := client.RawPatch(types.ApplyPatchType, body), []client.PatchOption{client.FieldOwner(ownership.Manager), client.ForceOwnership}
	// A claim is applied after all, since it cannot lose the class and the volume that it was given.
	if !kind.IsData {
		if body, err = replacePatch(kind, object, body); err != nil {
			return nil, err
		}
		patch, options = client.RawPatch(types.JSONPatchType, body), nil
	}
	result := emptyLike(kind, object)
	if err := c.Patch(ctx, result, patch, append(options, client.DryRunAll)...); err != nil {
		return nil, err
	}
	return result, nil
}

func replacePatch(kind *render.Kind, object client.Object, body []byte) ([]byte, error) {
	var parts map[string]json.RawMessage
	if err := json.Unmarshal(body, &parts); err != nil {
		return nil, err
	}
	content := kind.Content
	if content == nil {
		content = []string{"spec"}
	}
	operations := []jsonpatch.Operation{jsonpatch.NewOperation("add", "/metadata/labels", object.GetLabels())}
	for _, name := range content {
		operations = append(operations, jsonpatch.NewOperation("add", "/"+name, parts[name]))
	}
	if annotations := object.GetAnnotations(); len(annotations) > 0 {
		operations = append(operations, jsonpatch.NewOperation("add", "/metadata/annotations", annotations))
	}
	return json.Marshal(operations)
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
