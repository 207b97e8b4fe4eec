package main

import (
	"fmt"

	"github.com/spf13/cobra"
	cmdutil "k8s.io/kubectl/pkg/cmd/util"
)

// takes checks the number of a verb's arguments, and answers a wrong one with the verb's usage.
func takes(count cobra.PositionalArgs) cobra.PositionalArgs {
	return func(cmd *cobra.Command, args []string) error {
		if count(cmd, args) != nil {
			return fmt.Errorf("wrong number of arguments; usage: %s", cmd.UseLine())
		}
		return nil
	}
}

// addDryRunFlag takes the flag with no value for "client", of which kubectl's own only logs a warning.
func addDryRunFlag(cmd *cobra.Command) {
	cmdutil.AddDryRunFlag(cmd)
	cmd.Flag("dry-run").NoOptDefVal = "client"
}
