package main

import (
	"strings"

	"sigs.k8s.io/yaml"
)

// krewManifest is the part of krew's Plugin that is needed here.
type krewManifest struct {
	APIVersion string `json:"apiVersion"`
	Kind       string `json:"kind"`
	Metadata   struct {
		Name string `json:"name"`
	} `json:"metadata"`
	Spec krewSpec `json:"spec"`
}

type krewSpec struct {
	Version          string         `json:"version"`
	Homepage         string         `json:"homepage"`
	ShortDescription string         `json:"shortDescription"`
	Description      string         `json:"description"`
	Platforms        []krewPlatform `json:"platforms"`
}

type krewPlatform struct {
	Selector struct {
		MatchLabels map[string]string `json:"matchLabels"`
	} `json:"selector"`
	URI    string `json:"uri"`
	SHA256 string `json:"sha256"`
	Bin    string `json:"bin"`
}

func newKrewManifest(version string) *krewManifest {
	m := &krewManifest{APIVersion: "krew.googlecontainertools.github.com/v1alpha2", Kind: "Plugin", Spec: krewSpec{
		Version:          "v" + version,
		Homepage:         "https://github.com/atom-operator/atom-operator",
		ShortDescription: "Run apps as Atoms, and see what fits on nodes",
		Description: `Moves an app into Atoms, runs it by its name (status, logs, history, undo),
and moves it out again. Says what still fits on the nodes, and whether a
drain would finish. Most commands need the Atom Operator in the cluster.
`,
	}}
	m.Metadata.Name = "atom"
	return m
}

func (m *krewManifest) add(p platform, baseURL, name string, archive []byte) {
	entry := krewPlatform{URI: strings.TrimSuffix(baseURL, "/") + "/" + name, SHA256: checksum(archive), Bin: p.program()}
	entry.Selector.MatchLabels = map[string]string{"os": p.os, "arch": p.arch}
	m.Spec.Platforms = append(m.Spec.Platforms, entry)
}

// write names the file after the plugin, as a krew index requires.
func (m *krewManifest) write(dir string) error {
	content, err := yaml.Marshal(m)
	if err != nil {
		return err
	}
	return publish(dir, m.Metadata.Name+".yaml", content)
}
