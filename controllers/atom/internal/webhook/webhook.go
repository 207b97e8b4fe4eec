// Package webhook admits Atoms. It checks limits and the author's rights, and has the API server try the children.
package webhook

import (
	"fmt"

	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/client-go/rest"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/webhook/admission"

	"github.com/atom-operator/atom-operator/controllers/atom/fit"
	"github.com/atom-operator/atom-operator/controllers/atom/internal/child"
	"github.com/atom-operator/atom-operator/controllers/atom/internal/neighbours"
	"github.com/atom-operator/atom-operator/controllers/atom/internal/upgrade"
	"github.com/atom-operator/atom-operator/controllers/internal/scope"
)

// +kubebuilder:webhook:name=matom.kb.io,path=/mutate-apps-atom-atom,mutating=true,groups=apps.atom,versions=v1;v2,resources=atoms,verbs=update,matchPolicy=Exact,failurePolicy=fail,sideEffects=None,admissionReviewVersions=v1
// +kubebuilder:webhook:name=default.apps.atom,path=/default-apps-atom-atom,mutating=true,groups=apps.atom,versions=v2,resources=atoms,verbs=create,matchPolicy=Exact,failurePolicy=ignore,sideEffects=None,admissionReviewVersions=v1
// +kubebuilder:webhook:name=vatom.kb.io,path=/validate-apps-atom-atom,mutating=false,groups=apps.atom,versions=v1;v2,resources=atoms;atoms/scale,verbs=create;update,failurePolicy=fail,sideEffects=None,admissionReviewVersions=v1

// Options say what to admit, and what to warn of.
type Options struct {
	Scope       scope.Scope
	MaxReplicas int32
	Fit         *fit.Checker
	Upgrade     *upgrade.Window
	// Version is the operator's, for clients that ask.
	Version string
}

// Register adds the admission webhooks to the manager's server.
func Register(mgr ctrl.Manager, options Options) error {
	// No verdict rests on the cache, which cannot fill until conversion is served.
	config := rest.CopyConfig(mgr.GetConfig())
	config.WarningHandlerWithContext = child.WarningCollector{}
	config.ContentType, config.AcceptContentTypes = runtime.ContentTypeJSON, runtime.ContentTypeProtobuf+","+runtime.ContentTypeJSON
	live, err := client.New(config, client.Options{HTTPClient: mgr.GetHTTPClient(), Scheme: mgr.GetScheme(), Mapper: mgr.GetRESTMapper()})
	if err != nil {
		return fmt.Errorf("creating the admission client: %w", err)
	}
	finder, err := neighbours.NewFinder(mgr.GetAPIReader(), mgr.GetCache(), options.Scope)
	if err != nil {
		return err
	}
	server := mgr.GetWebhookServer()
	server.Register("/validate-apps-atom-atom", &admission.Webhook{Handler: &validator{live, mgr.GetAPIReader(), finder, options}})
	server.Register("/mutate-apps-atom-atom", &admission.Webhook{Handler: admission.HandlerFunc(mutate)})
	// An earlier release lacks this path, so its failure is ignored: a pod of that release may be asked during an upgrade.
	server.Register("/default-apps-atom-atom", &admission.Webhook{Handler: admission.HandlerFunc(mutate)})
	return nil
}
