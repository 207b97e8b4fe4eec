// Package conversion serves Atom's conversion webhook, and reads Atoms whole while that is off.
package conversion

import (
	"encoding/json"
	"fmt"
	"net/http"

	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
	"sigs.k8s.io/controller-runtime/pkg/log"

	v1 "github.com/atom-operator/atom-operator/api/apps/v1"
	v2 "github.com/atom-operator/atom-operator/api/apps/v2"
)

// Serve answers a ConversionReview. controller-runtime's handler
// would decode into Go types, which rewrites quantities and drops unknown fields.
func Serve(w http.ResponseWriter, r *http.Request) {
	var review apiextensionsv1.ConversionReview
	if err := json.NewDecoder(r.Body).Decode(&review); err != nil || review.Request == nil {
		http.Error(w, "the body must be a ConversionReview with a request", http.StatusBadRequest)
		return
	}
	response := &apiextensionsv1.ConversionResponse{UID: review.Request.UID, Result: metav1.Status{Status: metav1.StatusSuccess}}
	for _, object := range review.Request.Objects {
		converted, err := Convert(object.Raw, review.Request.DesiredAPIVersion)
		if err != nil {
			response.ConvertedObjects, response.Result = nil, metav1.Status{Status: metav1.StatusFailure, Message: err.Error()}
			break
		}
		response.ConvertedObjects = append(response.ConvertedObjects, runtime.RawExtension{Raw: converted})
	}
	w.Header().Set("Content-Type", runtime.ContentTypeJSON)
	if err := json.NewEncoder(w).Encode(apiextensionsv1.ConversionReview{TypeMeta: review.TypeMeta, Response: response}); err != nil {
		log.FromContext(r.Context()).V(1).Info("The API server left before a conversion was answered", "error", err)
	}
}

// Convert returns a raw Atom of either version in the given one.
func Convert(atom []byte, apiVersion string) ([]byte, error) {
	var from metav1.TypeMeta
	if err := json.Unmarshal(atom, &from); err != nil {
		return nil, err
	}
	switch [2]string{from.APIVersion, apiVersion} {
	case [2]string{apiVersion, apiVersion}:
		return atom, nil
	case [2]string{v1.GroupVersion.String(), v2.GroupVersion.String()}:
		return v2.FromV1JSON(atom)
	case [2]string{v2.GroupVersion.String(), v1.GroupVersion.String()}:
		return v2.ToV1JSON(atom)
	default:
		return nil, fmt.Errorf("cannot convert an Atom from %q to %q", from.APIVersion, apiVersion)
	}
}
