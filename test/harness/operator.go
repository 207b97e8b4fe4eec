package harness

import (
	"context"
	"net/http"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	corev1 "k8s.io/api/core/v1"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"

	v1 "github.com/atom-operator/atom-operator/api/apps/v1"
	"github.com/atom-operator/atom-operator/controllers"
	"github.com/atom-operator/atom-operator/hack/localcluster"
)

// Operator is one replica, running in the test's process.
type Operator struct {
	Options controllers.Options
	Manager ctrl.Manager

	cancel context.CancelFunc
	done   chan error
}

// RunOperator replaces the running operator, if any, with one that has the
// default options but for the edits, and waits until it works.
func (e *Env) RunOperator(ctx context.Context, edits ...func(*controllers.Options)) *Operator {
	GinkgoHelper()
	e.StopOperator()
	e.operator = e.StartReplica(ctx, edits...)
	Eventually(e.operator.Manager.Elected()).Should(BeClosed())
	if e.operator.Options.EnableWebhooks {
		Eventually(e.Probe).WithArguments(ctx).Should(Succeed())
	}
	return e.operator
}

// Probe makes a request that needs both admission and conversion, and stores nothing.
func (e *Env) Probe(ctx context.Context) error {
	atom := &v1.Atom{ObjectMeta: Named("default", "probe")}
	atom.Spec.Deployment.Template.Spec.Containers = []corev1.Container{{Name: "app", Image: "app"}}
	return e.Create(ctx, atom, client.DryRunAll)
}

// RunOperatorForSpec is RunOperator, with a return to the defaults after the spec.
func (e *Env) RunOperatorForSpec(ctx context.Context, edits ...func(*controllers.Options)) {
	GinkgoHelper()
	DeferCleanup(func(ctx context.Context) { e.RunOperator(ctx) })
	e.RunOperator(ctx, edits...)
}

// StopOperator stops the operator that RunOperator started, if it still runs.
func (e *Env) StopOperator() {
	GinkgoHelper()
	if e.operator != nil {
		e.operator.Stop()
		e.operator = nil
	}
}

// StartReplica starts an operator that the caller must stop, and waits until it is ready.
func (e *Env) StartReplica(ctx context.Context, edits ...func(*controllers.Options)) *Operator {
	GinkgoHelper()
	options := controllers.DefaultOptions()
	options.Namespace, options.Clock = localcluster.OperatorNamespace, &e.clock
	options.MetricsBindAddress, options.HealthProbeBindAddress = "0", "0"
	options.EnableWebhooks = e.WebhookPort != 0
	options.WebhookHost, options.WebhookPort, options.WebhookCertDir = "127.0.0.1", e.WebhookPort, "no-certificate-is-mounted"
	for _, edit := range edits {
		edit(&options)
	}

	ctx, cancel := context.WithCancel(context.WithoutCancel(ctx))
	operator := &Operator{Options: options, cancel: cancel, done: make(chan error, 1)}
	var err error
	operator.Manager, err = controllers.Setup(ctx, e.OperatorConfig, options)
	Expect(err).NotTo(HaveOccurred())
	go func() { operator.done <- operator.Manager.Start(ctx) }()
	if options.EnableWebhooks {
		Eventually(operator.Manager.GetWebhookServer().StartedChecker()).WithArguments(&http.Request{}).Should(Succeed())
	}
	return operator
}

// Stop ends the replica and checks that it ended cleanly.
func (o *Operator) Stop() {
	GinkgoHelper()
	o.cancel()
	Eventually(o.done).Should(Receive(Succeed()))
}

// Kill ends the replica, cleanly or not.
func (o *Operator) Kill() {
	GinkgoHelper()
	o.cancel()
	Eventually(o.done).Should(Receive())
}
