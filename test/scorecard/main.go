// Command scorecard runs one test against the installed operator, in a pod that
// `operator-sdk scorecard` starts, and prints the result for it.
package main

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"os"
	"os/signal"
	"slices"
	"strings"
	"syscall"

	scorecard "github.com/operator-framework/api/pkg/apis/scorecard/v1alpha3"
)

// These make this image an app, so that the tests need no other.
const (
	program     = "/scorecard"
	idleCommand = "idle"
	// checkCommand succeeds if colourVariable is goodColour.
	checkCommand = "check"

	colourVariable, goodColour = "COLOUR", "blue"
)

// testTimeout is less than hack/scorecard.sh waits, so that a slow test can still say why.
const testTimeout = 4 * patience

func main() {
	ctx, stop := signal.NotifyContext(context.Background(), syscall.SIGTERM, syscall.SIGINT)
	defer stop()
	name := strings.Join(os.Args[1:], " ")
	switch name {
	case idleCommand:
		<-ctx.Done()
		return
	case checkCommand:
		if colour := os.Getenv(colourVariable); colour != goodColour {
			panic(fmt.Sprintf("%s is %q", colourVariable, colour))
		}
		return
	}

	result := scorecard.TestResult{Name: name, State: scorecard.PassState}
	if err := run(ctx, name); err != nil {
		result.State, result.Errors = scorecard.FailState, []string{err.Error()}
	}
	// The scorecard parses all of the output, so nothing else may be printed.
	if err := json.NewEncoder(os.Stdout).Encode(scorecard.TestStatus{Results: []scorecard.TestResult{result}}); err != nil {
		panic(err)
	}
}

func run(ctx context.Context, name string) error {
	test, found := tests[name]
	if !found {
		return fmt.Errorf("there is no test %q; the tests are %q", name, slices.Sorted(maps.Keys(tests)))
	}
	limited, cancel := context.WithTimeout(ctx, testTimeout)
	defer cancel()
	cluster, err := connect(limited)
	if err != nil {
		return err
	}
	err = test(limited, cluster)
	return errors.Join(err, cluster.cleanUp(context.WithoutCancel(ctx)))
}
