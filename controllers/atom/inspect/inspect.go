// Package inspect lets a client, such as `kubectl atom`, see an Atom as the operator does. It writes nothing.
package inspect

import "github.com/atom-operator/atom-operator/controllers/internal/conditions"

// maxLine is well above any message of the operator's or the API server's.
const maxLine = 8 << 10

// Line makes any text one line that is safe to print on a terminal.
func Line(text string) string { return conditions.Line(text, maxLine) }
