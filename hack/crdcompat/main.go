// Command crdcompat fails if the CRDs in config/ would break the objects or the
// clients of any release in hack/releases. It reads those from git history.
package main

import (
	"context"
	"fmt"
	"os"
	"os/exec"
	"strings"

	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	"sigs.k8s.io/yaml"
)

const bases = "config/crd/bases"

func main() {
	found, err := checkReleases(context.Background())
	if err != nil {
		found = append(found, err.Error())
	}
	for _, change := range found {
		fmt.Fprintln(os.Stderr, "crdcompat:", change)
	}
	if len(found) > 0 {
		os.Exit(1)
	}
}

func checkReleases(ctx context.Context) (found []string, err error) {
	releases, err := os.ReadFile("hack/releases")
	if err != nil {
		return nil, err
	}
	for line := range strings.Lines(string(releases)) {
		version, commit, _ := strings.Cut(strings.TrimSpace(line), " ")
		paths, err := exec.CommandContext(ctx, "git", "ls-tree", "--name-only", commit, bases+"/").Output()
		if err != nil || len(paths) == 0 {
			return nil, fmt.Errorf("release %s is not in this clone's history; fetch all of it", version)
		}
		for path := range strings.FieldsSeq(string(paths)) {
			released, err := parse(exec.CommandContext(ctx, "git", "show", commit+":"+path).Output())
			if err != nil {
				return nil, fmt.Errorf("%s of release %s: %w", path, version, err)
			}
			current, err := parse(os.ReadFile(path))
			if err != nil {
				return nil, err
			}
			for _, change := range breaks(released, current) {
				found = append(found, fmt.Sprintf("%s breaks release %s: %s", current.Name, version, change))
			}
		}
	}
	return found, nil
}

func parse(text []byte, err error) (*apiextensionsv1.CustomResourceDefinition, error) {
	if err != nil {
		return nil, err
	}
	crd := &apiextensionsv1.CustomResourceDefinition{}
	return crd, yaml.Unmarshal(text, crd)
}
