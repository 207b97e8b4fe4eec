package controllers

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"maps"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	corev1client "k8s.io/client-go/kubernetes/typed/core/v1"
	"k8s.io/client-go/rest"
	ctrl "sigs.k8s.io/controller-runtime"

	"github.com/atom-operator/atom-operator/controllers/internal/conditions"
)

const optionsConfigMap = "atom-operator-options"

// configMapKeys are the flags that the ConfigMap may set. The rest must agree with the
// manifests, so that even a valid value could keep the operator from starting.
var configMapKeys = []string{
	"allowed-node-labels", "controllers", "max-concurrent-reconciles", "max-replicas", "migration-delay", "migration-rate", "watch-namespaces",
	"zap-encoder", "zap-log-level", "zap-stacktrace-level", "zap-time-encoding",
}

// ConfigMapResult says what came of the ConfigMap of options.
type ConfigMapResult struct {
	configMap *corev1.ConfigMap
	used      []string
	// overridden are the keys whose flag or variable is set too.
	overridden []string
	mistakes   []error
	refusal    error
}

// ReadConfigMap gives the flags that are not set yet their values from the optional ConfigMap in the
// operator's namespace. The options must be bound to the flags. A bad value changes nothing.
func (o *Options) ReadConfigMap(ctx context.Context, config *rest.Config, flags *flag.FlagSet) (result ConfigMapResult, err error) {
	core, err := corev1client.NewForConfig(config)
	if err != nil || o.Namespace == "" {
		return result, err
	}
	result.configMap, err = core.ConfigMaps(o.Namespace).Get(ctx, optionsConfigMap, metav1.GetOptions{})
	switch {
	case apierrors.IsNotFound(err):
		return ConfigMapResult{}, nil
	case apierrors.IsForbidden(err):
		// Manifests that were copied from an earlier release may lack the right.
		return ConfigMapResult{refusal: err}, nil
	case err != nil:
		return result, fmt.Errorf("reading ConfigMap %s: %w", optionsConfigMap, err)
	}
	flags.Visit(func(f *flag.Flag) {
		if _, isSet := result.configMap.Data[f.Name]; isSet {
			result.overridden = append(result.overridden, f.Name)
		}
	})
	for _, key := range slices.Sorted(maps.Keys(result.configMap.Data)) {
		if slices.Contains(result.overridden, key) {
			continue
		}
		value := strings.Join(strings.Fields(result.configMap.Data[key]), " ")
		if err := o.setIfValid(flags, key, value); err != nil {
			result.mistakes = append(result.mistakes, fmt.Errorf("%s: %.80q is ignored: %w", key, value, err))
		} else {
			result.used = append(result.used, key)
		}
	}
	return result, nil
}

func (o *Options) setIfValid(flags *flag.FlagSet, key, value string) error {
	if !slices.Contains(configMapKeys, key) {
		return errors.New("the keys are " + strings.Join(configMapKeys, ", "))
	}
	before := *o
	err := flags.Set(key, value)
	if err == nil {
		err = o.Validate()
	}
	if err != nil {
		*o = before
	}
	return err
}

// Report logs the result, and records each mistake in an Event on the ConfigMap.
func (r ConfigMapResult) Report(mgr ctrl.Manager) {
	logger := mgr.GetLogger().WithValues("configMap", optionsConfigMap)
	if r.refusal != nil {
		logger.Error(r.refusal, "Any options in the ConfigMap are ignored")
	}
	if r.configMap == nil {
		return
	}
	logger.Info("Read options", "used", r.used, "overridden", r.overridden)
	var lines []string
	for _, mistake := range r.mistakes {
		logger.Error(mistake, "An option is wrong")
		lines = append(lines, mistake.Error())
	}
	if len(lines) > 0 {
		mgr.GetEventRecorder("atom-operator").Eventf(r.configMap, nil, corev1.EventTypeWarning, "InvalidOption", "Start",
			"%s", conditions.Line(strings.Join(lines, "; "), conditions.MaxMessage))
	}
}
