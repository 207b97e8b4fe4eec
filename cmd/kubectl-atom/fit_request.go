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
	invalid := errors.New("must be a quantity that is not negative, such as 500m or 1Gi")
	// The parser would take hours over 1e-999999999.
	if !strictjson.Decodes[resource.Quantity]([]byte(strconv.Quote(text))) {
		return invalid
	}
	quantity, err := resource.ParseQuantity(text)
	if err != nil || quantity.Sign() < 0 {
		return invalid
	}
	f.requests[f.name] = quantity
	return nil
}
