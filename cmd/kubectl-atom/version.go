package main

import (
	"context"
	"errors"
	"fmt"
	"runtime/debug"
	"strings"

	"github.com/spf13/cobra"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	v2 "github.com/atom-operator/atom-operator/api/apps/v2"
	"github.com/atom-operator/atom-operator/controllers/atom/inspect"
)

// version is set by the linker in a release build.
var version string

type versionOptions struct {
	*cli
	clientOnly bool
	output     dataFormat
}

type versions struct {
	Plugin   string `json:"pluginVersion"`
	Operator string `json:"operatorVersion,omitempty"`
}

func newVersion(c *cli) *cobra.Command {
	o := &versionOptions{cli: c}
	cmd := &cobra.Command{
		Use:   "version",
		Short: "Print the versions of the plugin and the operator",
		Long: `Print the versions of the plugin and the operator.

The operator is asked through a dry run, which needs the right to create Atoms in the namespace.`,
		Example: `  # Print both versions
  kubectl atom version

  # Print the plugin's, with no cluster
  kubectl atom version --client -o json`,
		Args:              takes(cobra.NoArgs),
		ValidArgsFunction: cobra.NoFileCompletions,
		RunE:              o.run,
	}
	cmd.Flags().BoolVar(&o.clientOnly, "client", false, "Print only the plugin's version.")
	o.output.addTo(cmd, "")
	return cmd
}

func (o *versionOptions) run(cmd *cobra.Command, _ []string) (err error) {
	found := versions{Plugin: buildVersion()}
	if !o.clientOnly {
		if found.Operator, err = o.operatorVersion(cmd.Context()); err != nil {
			err = fmt.Errorf("the operator's version is unknown: %w", err)
		}
	}
	return errors.Join(o.print(found), err)
}

func (o *versionOptions) print(found versions) error {
	if o.output != "" {
		return o.output.print(o.Out, found)
	}
	text := "Plugin Version: " + found.Plugin
	if found.Operator != "" {
		text += "\nOperator Version: " + inspect.Line(found.Operator)
	}
	_, err := fmt.Fprintln(o.Out, text)
	return err
}

func (o *versionOptions) operatorVersion(ctx context.Context) (string, error) {
	kube, err := o.connect()
	if err != nil {
		return "", err
	}
	// The schema takes an Atom that runs nothing, and an operator that does not know the annotation refuses it.
	err = kube.Create(ctx, &v2.Atom{
		ObjectMeta: metav1.ObjectMeta{Namespace: kube.namespace, GenerateName: "version-probe-", Annotations: map[string]string{v2.VersionProbeAnnotation: "true"}},
		Spec:       v2.AtomSpec{DeletionPolicy: v2.DeletionPolicyDelete},
	}, client.DryRunAll)
	switch answer, isAnswered := apierrors.StatusCause(err, v2.VersionProbeAnnotation); {
	case isAnswered:
		return answer.Message, nil
	case err == nil:
		return "", errors.New("it is not running, or its webhooks are off")
	case strings.Contains(err.Error(), `webhook "vatom.kb.io" denied`):
		return "", errors.New("it is older than this plugin, and does not tell")
	default:
		return "", explainNoAtoms(err)
	}
}

func buildVersion() string {
	if info, ok := debug.ReadBuildInfo(); ok && version == "" {
		return info.Main.Version
	}
	return version
}
