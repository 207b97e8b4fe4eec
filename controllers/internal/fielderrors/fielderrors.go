// Package fielderrors keeps a list of mistakes short enough to read.
package fielderrors

import (
	"fmt"
	"reflect"

	"k8s.io/apimachinery/pkg/util/validation/field"

	"github.com/atom-operator/atom-operator/controllers/internal/conditions"
)

// Max is how many errors are listed.
const Max = 10

const maxPath, maxValue = 300, 100

// Cap returns the first errors, each as one short printable line, and says in the last how many more there are.
func Cap(errs field.ErrorList) (capped field.ErrorList) {
	for _, err := range errs[:min(len(errs), Max)] {
		short := *err
		short.Field, short.Detail = conditions.Line(err.Field, maxPath), conditions.Line(err.Detail, conditions.MaxCause)
		// A named string, such as a selector's operator, is text too.
		if value := reflect.ValueOf(err.BadValue); value.Kind() == reflect.String {
			if short.BadValue = value.String(); value.Len() > maxValue {
				short.BadValue = conditions.Line(value.String(), maxValue)
			}
		}
		capped = append(capped, &short)
	}
	if more := len(errs) - Max; more > 0 {
		capped[Max-1].Detail += fmt.Sprintf(" (and %d more errors)", more)
	}
	return capped
}
