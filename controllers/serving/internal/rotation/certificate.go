package rotation

import (
	"crypto/rsa"
	"crypto/x509"
	"fmt"
	"slices"
	"time"

	"github.com/open-policy-agent/cert-controller/pkg/rotator"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/client-go/util/cert"
	"k8s.io/client-go/util/keyutil"
)

const (
	caCertKey = "ca.crt"
	caKeyKey  = "ca.key"
	caName    = "atom-operator-ca"

	day                 = 24 * time.Hour
	caLifetime          = 3650 * day
	certificateLifetime = 365 * day
	renewBefore         = 90 * day
	// backdating allows for an API server whose clock is behind.
	backdating = time.Hour
)

// renew returns a Secret's data with a certificate for the hosts that is far
// from expiry. It keeps whatever is still good. client-go's util/cert cannot do the
// signing: it makes a new CA for each certificate, and drops that CA's key.
func renew(data map[string][]byte, hosts []string, now time.Time) (map[string][]byte, error) {
	issuer := &rotator.CertRotator{
		CAName:         caName,
		CAOrganization: "atom-operator",
		DNSName:        hosts[0],
		ExtraDNSNames:  hosts[1:],
		ExtKeyUsages:   &[]x509.ExtKeyUsage{x509.ExtKeyUsageServerAuth},
	}
	horizon := now.Add(renewBefore)
	ca := usableCA(data, horizon)
	if ca != nil && !slices.ContainsFunc(hosts, func(host string) bool {
		valid, _ := rotator.ValidCert(ca.CertPEM, data[corev1.TLSCertKey], data[corev1.TLSPrivateKeyKey], host, issuer.ExtKeyUsages, horizon)
		return !valid
	}) {
		return data, nil
	}

	var err error
	if ca == nil {
		if ca, err = issuer.CreateCACert(now.Add(-backdating), now.Add(caLifetime)); err != nil {
			return nil, fmt.Errorf("making a CA: %w", err)
		}
	}
	certificate, key, err := issuer.CreateCertPEM(ca, now.Add(-backdating), now.Add(certificateLifetime))
	if err != nil {
		return nil, fmt.Errorf("making a certificate: %w", err)
	}
	return map[string][]byte{caCertKey: ca.CertPEM, caKeyKey: ca.KeyPEM, corev1.TLSCertKey: certificate, corev1.TLSPrivateKeyKey: key}, nil
}

// usableCA returns nil if the CA is missing, damaged or expired at the given time.
func usableCA(data map[string][]byte, at time.Time) *rotator.KeyPairArtifacts {
	certPEM, keyPEM := data[caCertKey], data[caKeyKey]
	if valid, _ := rotator.ValidCert(certPEM, certPEM, keyPEM, caName, nil, at); !valid {
		return nil
	}
	certificates, err := cert.ParseCertsPEM(certPEM)
	if err != nil {
		return nil
	}
	key, err := keyutil.ParsePrivateKeyPEM(keyPEM)
	rsaKey, isRSA := key.(*rsa.PrivateKey)
	if err != nil || !isRSA {
		return nil
	}
	return &rotator.KeyPairArtifacts{Cert: certificates[0], Key: rsaKey, CertPEM: certPEM, KeyPEM: keyPEM}
}

func ageOf(ca *rotator.KeyPairArtifacts, now time.Time) time.Duration {
	return now.Sub(ca.Cert.NotBefore.Add(backdating))
}
