package main

import (
	"errors"

	"github.com/spf13/cobra"

	"github.com/atom-operator/atom-operator/cmd/kubectl-atom/internal/manifest"
)

// inputFlags name the manifests that a verb reads.
type inputFlags struct {
	paths       []string
	isRecursive bool
}

func (f *inputFlags) addTo(cmd *cobra.Command) {
	cmd.Flags().StringSliceVarP(&f.paths, "filename", "f", nil, "A file or a directory of manifests, or - for stdin.")
	cmd.Flags().BoolVarP(&f.isRecursive, "recursive", "R", false, "Read the directories below the one given too.")
}

func (f *inputFlags) read(c *cli) ([]*manifest.Document, error) {
	if len(f.paths) == 0 {
		return nil, errors.New("name the manifests with -f FILE, -f DIR or -f -")
	}
	return manifest.Read(f.paths, f.isRecursive, c.In)
}

// printManifests writes all or nothing.
func (c *cli) printManifests(documents []manifest.YAML, format dataFormat) (err error) {
	text := manifest.Join(documents)
	if format == "json" {
		if text, err = manifest.List(documents); err != nil {
			return err
		}
	}
	_, err = c.Out.Write(text)
	return err
}
