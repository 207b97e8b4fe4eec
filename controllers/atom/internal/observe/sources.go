package observe

import (
	"context"
	"fmt"

	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/atom-operator/atom-operator/controllers/atom/reload"
)

// readSources returns the digests of an Atom's ConfigMaps and Secrets, and keeps them watched.
func (o *Observer) readSources(ctx context.Context, atom client.ObjectKey, sources reload.Sources) (map[reload.Source]string, map[reload.Source]error) {
	o.sources.Follow(atom, sources)
	digests, unread := map[reload.Source]string{}, map[reload.Source]error{}
	for source := range sources {
		if digest, err := o.sources.Digest(ctx, atom.Namespace, source); err != nil {
			unread[source] = err
		} else {
			digests[source] = digest
		}
	}
	return digests, unread
}

// missingSources leaves out a Secret that the operator may not read.
func (o *Observer) missingSources(ctx context.Context, namespace string, template *corev1.PodTemplateSpec) (missing []string, err error) {
	for source, required := range reload.SourcesOf(&template.Spec) {
		digest, err := reload.ReadDigest(ctx, o.apiServer, namespace, source)
		if err != nil && !apierrors.IsForbidden(err) {
			return nil, fmt.Errorf("looking for %s: %w", source, err)
		}
		if required && digest == reload.Absent {
			missing = append(missing, source.String())
		}
	}
	return missing, nil
}
