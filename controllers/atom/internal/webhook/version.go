package webhook

import (
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/utils/ptr"
	"sigs.k8s.io/controller-runtime/pkg/webhook/admission"

	v2 "github.com/atom-operator/atom-operator/api/apps/v2"
)

// A user may not read the operator's Deployment, and there may be none. Admission is the one way to reach whatever runs.

func asksForVersion(request admission.Request, atom *v2.Atom) bool {
	return ptr.Deref(request.DryRun, false) && metav1.HasAnnotation(atom.ObjectMeta, v2.VersionProbeAnnotation)
}

// tellVersion refuses the Atom, since nothing about it has been checked.
func tellVersion(version string) admission.Response {
	response := admission.Denied("the annotation " + v2.VersionProbeAnnotation + " asks for the operator's version, which is " + version)
	response.Result.Details = &metav1.StatusDetails{Causes: []metav1.StatusCause{{Type: v2.VersionProbeAnnotation, Message: version}}}
	return response
}
