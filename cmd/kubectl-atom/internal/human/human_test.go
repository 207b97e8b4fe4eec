package human

import (
	"math/rand/v2"
	"testing"

	. "github.com/onsi/gomega"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/resource"
)

func TestAmount(t *testing.T) {
	for _, tc := range [][3]string{
		{"cpu", "0", "0"}, {"cpu", "5m", "0.005"}, {"cpu", "290m", "0.29"}, {"cpu", "1150m", "1.15"}, {"cpu", "3999m", "3.99"}, {"cpu", "80k", "80000"},
		{"memory", "1023", "1023"}, {"memory", "1G", "953Mi"}, {"memory", "5699Mi", "5.56Gi"}, {"memory", "1e30", "1e+30"},
		{"ephemeral-storage", "2048Gi", "2Ti"}, {"hugepages-2Mi", "1Gi", "1Gi"}, {"a.io/gpu", "2048", "2048"},
	} {
		NewWithT(t).Expect(Amount(corev1.ResourceName(tc[0]), resource.MustParse(tc[1]))).To(Equal(tc[2]), tc[1])
	}
}

func TestAnAmountIsCloseAndNeverMore(t *testing.T) {
	g, random := NewWithT(t), rand.New(rand.NewPCG(1, 0))
	for range 5000 {
		for name, exact := range map[corev1.ResourceName]*resource.Quantity{
			corev1.ResourceCPU:    resource.NewMilliQuantity(random.Int64N(1<<random.IntN(30)), resource.DecimalSI),
			corev1.ResourceMemory: resource.NewQuantity(random.Int64N(1<<random.IntN(50)), resource.BinarySI),
		} {
			shown := resource.MustParse(Amount(name, *exact))
			g.Expect(shown.Cmp(*exact)).To(BeNumerically("<=", 0), "%s as %s", exact, &shown)
			g.Expect(shown.AsApproximateFloat64()).To(BeNumerically(">=", 0.99*exact.AsApproximateFloat64()), "%s as %s", exact, &shown)
		}
	}
}

func TestATableKeepsAnyTextInItsCell(t *testing.T) {
	NewWithT(t).Expect(Table([][]string{{"NAME", "NOTE"}, {"a\tb\nc", "\x1b[2J"}, {"d", ""}})).To(Equal("NAME    NOTE\na b c   \\x1b[2J\nd\n"))
}
