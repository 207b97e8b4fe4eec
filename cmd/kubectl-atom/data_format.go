package main

import (
	"encoding/json"
	"errors"
	"io"

	"github.com/spf13/cobra"
	"sigs.k8s.io/yaml"
)

// dataFormat is the flag -o of a verb that has no use for kubectl's other formats. It is empty for text.
type dataFormat string

func (f *dataFormat) addTo(cmd *cobra.Command, byDefault dataFormat) {
	*f = byDefault
	cmd.Flags().VarP(f, "output", "o", "Print json or yaml.")
}

func (f *dataFormat) String() string { return string(*f) }

func (*dataFormat) Type() string { return "format" }

func (f *dataFormat) Set(format string) error {
	if format != "json" && format != "yaml" {
		return errors.New("must be json or yaml")
	}
	*f = dataFormat(format)
	return nil
}

func (f *dataFormat) print(out io.Writer, result any) error {
	text, err := json.MarshalIndent(result, "", "  ")
	if text = append(text, '\n'); err == nil && *f == "yaml" {
		text, err = yaml.JSONToYAML(text)
	}
	if err == nil {
		_, err = out.Write(text)
	}
	return err
}
