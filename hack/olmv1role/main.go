// Command olmv1role writes the roles of the account as which OLM v1 installs bundle/,
// and upgrades to it from any release in hack/releases. It reads those from git history.
package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"strings"

	"github.com/operator-framework/api/pkg/manifests"
	"sigs.k8s.io/yaml"
)

const (
	output = "config/olm-v1/installer_roles.yaml"
	header = "# Generated from bundle/ by `make olm-v1-roles`. Do not edit.\n"
)

func main() {
	if err := generate(context.Background()); err != nil {
		fmt.Fprintln(os.Stderr, "olmv1role:", err)
		os.Exit(1)
	}
}

func generate(ctx context.Context) error {
	current, err := load("bundle")
	if err != nil {
		return err
	}
	releases, err := os.ReadFile("hack/releases")
	if err != nil {
		return err
	}
	var earlier []installation
	for line := range strings.Lines(string(releases)) {
		version, commit, _ := strings.Cut(strings.TrimSpace(line), " ")
		released, err := loadCommit(ctx, commit)
		if err != nil {
			return fmt.Errorf("reading release %s from this clone's history: %w", version, err)
		}
		earlier = append(earlier, released)
	}
	text := []byte(header)
	for _, role := range installerRoles(current, earlier) {
		document, err := yaml.Marshal(role)
		if err != nil {
			return err
		}
		text = fmt.Appendf(text, "---\n%s", document)
	}
	return os.WriteFile(output, text, 0o600)
}

func load(dir string) (installation, error) {
	bundle, err := manifests.GetBundleFromDir(dir)
	if err != nil {
		return installation{}, err
	}
	return render(bundle)
}

func loadCommit(ctx context.Context, commit string) (_ installation, err error) {
	dir, err := os.MkdirTemp("", "bundle")
	if err != nil {
		return installation{}, err
	}
	defer func() { err = errors.Join(err, os.RemoveAll(dir)) }()
	unpack := exec.CommandContext(ctx, "bash", "-o", "pipefail", "-c", `git archive "$0:bundle" | tar -x -C "$1"`, commit, dir)
	unpack.Stderr = os.Stderr
	if err := unpack.Run(); err != nil {
		return installation{}, err
	}
	return load(dir)
}
