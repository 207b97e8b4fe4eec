package main

import (
	"errors"
	"strconv"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/resource"

	"github.com/atom-operator/atom-operator/api/strictjson"
)

// requestFlag sets one of a pod's requests.
type requestFlag struct {
	requests corev1.ResourceList
	name     corev1.ResourceName
}

func (requestFlag) String() string { return "" }

func (requestFlag) Type() string { return "quantity" }

func (f requestFlag) Set(text string) error {
	examples := map[corev1.ResourceName]string{corev1.ResourceCPU: "500m or 1.5", corev1.ResourceMemory: "512Mi or 4Gi"}[f.name]
	invalid := errors.New("must be a quantity that is not negative, such as " + examples)
	// The parser would take hours over 1e-999999999.
	if !strictjson.Decodes[resource.Quantity]([]byte(strconv.Quote(text))) {
		return invalid
	}
	quantity, err := resource.ParseQuantity(text)
	if err != nil || quantity.Sign() < 0 {
		return invalid
	}
	if f.name == corev1.ResourceMemory && quantity.Sign() > 0 && quantity.CmpInt64(1e6) < 0 {
		return errors.New("is less than a megabyte; give a unit, as in " + examples)
	}
	f.requests[f.name] = quantity
	return nil
}
