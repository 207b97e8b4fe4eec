package rotation

import (
	"bytes"
	"maps"
	"testing"
	"time"

	. "github.com/onsi/gomega"
	corev1 "k8s.io/api/core/v1"
)

func TestRenew(t *testing.T) {
	g := NewWithT(t)
	now, hosts := time.Now(), []string{"a.svc"}
	first, err := renew(nil, hosts, now)
	g.Expect(err).NotTo(HaveOccurred())
	damaged := maps.Clone(first)
	damaged[caKeyKey] = []byte("garbage")

	for name, tc := range map[string]struct {
		data                    map[string][]byte
		hosts                   []string
		age                     time.Duration
		sameCA, sameCertificate bool
	}{
		"fresh":                     {first, hosts, 270 * day, true, true},
		"a certificate near expiry": {first, hosts, 280 * day, true, false},
		"another host":              {first, []string{"a.svc", "b.svc"}, 0, true, false},
		"a CA near expiry":          {first, hosts, 3600 * day, false, false},
		"a damaged CA":              {damaged, hosts, 0, false, false},
	} {
		t.Run(name, func(t *testing.T) {
			g := NewWithT(t)
			renewed, err := renew(tc.data, tc.hosts, now.Add(tc.age))
			g.Expect(err).NotTo(HaveOccurred())
			g.Expect(bytes.Equal(renewed[caCertKey], first[caCertKey])).To(Equal(tc.sameCA))
			g.Expect(bytes.Equal(renewed[corev1.TLSCertKey], first[corev1.TLSCertKey])).To(Equal(tc.sameCertificate))
			g.Expect(renew(renewed, tc.hosts, now.Add(tc.age))).To(Equal(renewed))
		})
	}
}
