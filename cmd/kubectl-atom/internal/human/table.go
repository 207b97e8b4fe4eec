package human

import (
	"strings"

	"k8s.io/cli-runtime/pkg/printers"

	"github.com/atom-operator/atom-operator/controllers/atom/inspect"
)

// Table lines rows up as kubectl does. Its cells may hold any text.
func Table(rows [][]string) string {
	var aligned, text strings.Builder
	table := printers.GetNewTabWriter(&aligned)
	for _, row := range rows {
		cells := make([]string, len(row))
		for i, cell := range row {
			cells[i] = inspect.Line(cell)
		}
		// Writing to memory cannot fail.
		_, _ = table.Write([]byte(strings.Join(cells, "\t") + "\n"))
	}
	_ = table.Flush()
	for line := range strings.Lines(aligned.String()) {
		text.WriteString(strings.TrimRight(line, " \n") + "\n")
	}
	return text.String()
}
