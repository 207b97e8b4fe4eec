package controllers

import (
	"cmp"
	"errors"
	"flag"
	"fmt"
	"math"
	"net"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"time"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/validate/content"
	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/apimachinery/pkg/util/sets"
	"k8s.io/apimachinery/pkg/util/validation"
	"k8s.io/utils/clock"

	"github.com/atom-operator/atom-operator/controllers/internal/scope"
)

// The names that Options.Controllers may hold.
const (
	AtomController        = "atom"
	NoderequestController = "noderequest"
	PodLabelerController  = "podlabeler"
)

func allControllers() []string {
	return []string{AtomController, NoderequestController, PodLabelerController}
}

// Options configure the operator. BindFlags describes each.
type Options struct {
	Namespace       string
	WatchNamespaces []string
	Controllers     []string
	OLM             bool
	LeaderElect     bool

	AllowedNodeLabels       []string
	MaxReplicas             int
	MaxConcurrentReconciles int

	MigrationRate  int
	MigrationDelay time.Duration
	EarlierPods    string

	MetricsBindAddress     string
	MetricsSecure          bool
	HealthProbeBindAddress string
	PprofBindAddress       string

	EnableWebhooks bool
	WebhookHost    string
	WebhookPort    int
	WebhookCertDir string

	// Clock times Atoms, the migration and the certificate. It has no flag, and nil means the real one.
	Clock clock.PassiveClock
	// Version is what `kubectl atom version` is told. It has no flag.
	Version string
}

// DefaultOptions returns the options of an operator that is given no flags.
func DefaultOptions() Options {
	return Options{
		Controllers: allControllers(),
		AllowedNodeLabels: []string{
			corev1.LabelTopologyZone, corev1.LabelTopologyRegion, corev1.LabelInstanceTypeStable, corev1.LabelArchStable, corev1.LabelOSStable,
		},
		MaxReplicas:             10,
		MaxConcurrentReconciles: 8,
		MigrationRate:           50,
		MigrationDelay:          10 * time.Second,
		MetricsBindAddress:      ":8080",
		HealthProbeBindAddress:  ":8081",
		PprofBindAddress:        "0",
		EnableWebhooks:          true,
		WebhookPort:             9443,
		WebhookCertDir:          filepath.Join(os.TempDir(), "k8s-webhook-server", "serving-certs"),
	}
}

// BindFlags defines a flag for each option, with its present value as the default.
func (o *Options) BindFlags(flags *flag.FlagSet) {
	flags.StringVar(&o.Namespace, "namespace", o.Namespace, "The operator's own `namespace`, for its lease and its certificate.")
	flags.Var((*list)(&o.WatchNamespaces), "watch-namespaces", "Comma-separated `namespaces` to work in. None means all.")
	flags.Var((*list)(&o.Controllers), "controllers", "Comma-separated `controllers` to run.")
	flags.BoolVar(&o.OLM, "olm", o.OLM, "Run under OLM, with its certificate. The bundle sets this.")
	flags.BoolVar(&o.LeaderElect, "leader-elect", o.LeaderElect, "Let only one replica write at a time.")

	flags.Var((*list)(&o.AllowedNodeLabels), "allowed-node-labels", "Comma-separated `keys` that a labelling rule may copy from nodes.")
	flags.IntVar(&o.MaxReplicas, "max-replicas", o.MaxReplicas, "The most replicas that an Atom may ask for, unless its Namespace says otherwise.")
	flags.IntVar(&o.MaxConcurrentReconciles, "max-concurrent-reconciles", o.MaxConcurrentReconciles, "Workers for each controller.")

	flags.IntVar(&o.MigrationRate, "migration-rate", o.MigrationRate, "The most Atoms to migrate in a second, or 0 for no limit.")
	flags.DurationVar(&o.MigrationDelay, "migration-delay", o.MigrationDelay, "How long to let API servers catch up with an upgrade.")
	flags.StringVar(&o.EarlierPods, "earlier-pods", o.EarlierPods, "A label `selector` for the operator's pods that know fewer fields. The manifests set this.")

	flags.StringVar(&o.MetricsBindAddress, "metrics-bind-address", o.MetricsBindAddress, "The `address` for metrics, or 0 for none.")
	flags.StringVar(&o.MetricsBindAddress, "metrics-addr", o.MetricsBindAddress, "Another name for the metrics `address`.")
	flags.BoolVar(&o.MetricsSecure, "metrics-secure", o.MetricsSecure, "Serve metrics over HTTPS, to authorized clients only.")
	flags.StringVar(&o.HealthProbeBindAddress, "health-probe-bind-address", o.HealthProbeBindAddress, "The `address` for /healthz and /readyz, or 0 for none.")
	flags.StringVar(&o.PprofBindAddress, "pprof-bind-address", o.PprofBindAddress, "The `address` for Go's profiler, or 0 for none. It asks for no credentials.")

	flags.BoolVar(&o.EnableWebhooks, "enable-webhooks", o.EnableWebhooks, "Serve conversion and admission webhooks.")
	flags.StringVar(&o.WebhookHost, "webhook-host", o.WebhookHost, "The `address` for webhooks. None means all.")
	flags.IntVar(&o.WebhookPort, "webhook-port", o.WebhookPort, "The `port` for webhooks.")
	flags.StringVar(&o.WebhookCertDir, "webhook-cert-dir", o.WebhookCertDir, "The `directory` of a mounted tls.crt and tls.key. Without them the operator makes its own.")
}

// list is a flag of comma-separated items.
type list []string

func (l *list) String() string { return strings.Join(*l, ",") }

func (l *list) Set(text string) error {
	items := strings.FieldsFunc(text, func(r rune) bool { return r == ',' || r == ' ' })
	slices.Sort(items)
	*l = slices.Compact(items)
	return nil
}

func (o *Options) runs(controller string) bool {
	return slices.Contains(o.Controllers, controller)
}

func (o *Options) scopeOf(controller string) scope.Scope {
	return scope.Scope{Namespaces: o.WatchNamespaces, Off: !o.runs(controller)}
}

// Validate returns the first mistake in the options, naming its flag.
func (o *Options) Validate() error {
	return cmp.Or(o.validateLists(), o.validateNamespace(), o.validateScalars())
}

func (o *Options) validateLists() error {
	for _, namespace := range o.WatchNamespaces {
		if len(validation.IsDNS1123Label(namespace)) > 0 {
			return fmt.Errorf("--watch-namespaces (or WATCH_NAMESPACE): %q is not a namespace's name", namespace)
		}
	}
	for _, key := range o.AllowedNodeLabels {
		if len(content.IsLabelKey(key)) > 0 {
			return fmt.Errorf("--allowed-node-labels: %q is not a label's key", key)
		}
	}
	if len(o.Controllers) == 0 || !sets.New(allControllers()...).HasAll(o.Controllers...) {
		return fmt.Errorf("--controllers must be one or more of %s, not %q", strings.Join(allControllers(), ", "), strings.Join(o.Controllers, ","))
	}
	return nil
}

func (o *Options) validateNamespace() error {
	if _, err := labels.Parse(o.EarlierPods); err != nil {
		return fmt.Errorf("--earlier-pods: %w", err)
	}
	switch {
	case o.EarlierPods != "" && o.Namespace == "":
		return errors.New("--earlier-pods needs --namespace, to look for them in")
	case o.Namespace != "" && len(validation.IsDNS1123Label(o.Namespace)) > 0:
		return fmt.Errorf("--namespace: %q is not a namespace's name", o.Namespace)
	case o.LeaderElect && o.Namespace == "":
		return errors.New("--leader-elect needs --namespace, to keep the lease in")
	case o.OLM && o.Namespace == "":
		return errors.New("--olm needs --namespace, to find its certificate in")
	}
	return nil
}

func (o *Options) validateScalars() error {
	switch {
	case o.MigrationDelay < 0:
		return fmt.Errorf("--migration-delay must not be negative, not %s", o.MigrationDelay)
	case o.MaxReplicas < 1 || o.MaxReplicas > math.MaxInt32:
		return fmt.Errorf("--max-replicas must be from 1 to %d, not %d", math.MaxInt32, o.MaxReplicas)
	case o.MaxConcurrentReconciles < 1 || o.MaxConcurrentReconciles > maxWorkers:
		return fmt.Errorf("--max-concurrent-reconciles must be from 1 to %d, not %d", maxWorkers, o.MaxConcurrentReconciles)
	case o.MigrationRate < 0 || o.MigrationRate > math.MaxInt32:
		return fmt.Errorf("--migration-rate must be from 0 to %d, not %d", math.MaxInt32, o.MigrationRate)
	case o.WebhookPort < 1 || o.WebhookPort > math.MaxUint16:
		return fmt.Errorf("--webhook-port must be from 1 to %d, not %d", math.MaxUint16, o.WebhookPort)
	case !isBindAddress(o.MetricsBindAddress):
		return fmt.Errorf("--metrics-bind-address must be like :8080, or 0, not %q", o.MetricsBindAddress)
	case !isBindAddress(o.HealthProbeBindAddress):
		return fmt.Errorf("--health-probe-bind-address must be like :8081, or 0, not %q", o.HealthProbeBindAddress)
	case o.PprofBindAddress != "" && !isBindAddress(o.PprofBindAddress):
		return fmt.Errorf("--pprof-bind-address must be like localhost:6060, or 0, not %q", o.PprofBindAddress)
	}
	return nil
}

const maxWorkers = 1000

func isBindAddress(address string) bool {
	_, port, err := net.SplitHostPort(address)
	if err == nil {
		_, err = strconv.ParseUint(port, 10, 16)
	}
	return err == nil || address == "0"
}
