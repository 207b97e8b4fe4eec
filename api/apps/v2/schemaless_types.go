package v2

import (
	"encoding/json"

	appsv1 "k8s.io/api/apps/v1"
	batchv1 "k8s.io/api/batch/v1"
	"k8s.io/apimachinery/pkg/util/validation/field"
	gatewayv1 "sigs.k8s.io/gateway-api/apis/v1"

	"github.com/atom-operator/atom-operator/api/strictjson"
)

// These specs are too large for the CRD's schema, so the API server stores whatever it is given.
// Decoding them never fails, since one Atom that did not decode would break every list.

// StatefulSetSpec is a StatefulSet's spec, with a deadline.
type StatefulSetSpec struct {
	appsv1.StatefulSetSpec `json:",inline"`

	// ProgressDeadlineSeconds is how long a rollout may make no progress before it has failed. The default is 600.
	// +optional
	ProgressDeadlineSeconds *int32 `json:"progressDeadlineSeconds,omitempty"`

	// Malformed holds the JSON, in place of the other fields, if that has Mistakes.
	Malformed string `json:"-"`
}

// CronJobSpec is a CronJob's spec.
type CronJobSpec struct {
	batchv1.CronJobSpec `json:",inline"`

	// Malformed holds the JSON, in place of the other fields, if that has Mistakes.
	Malformed string `json:"-"`
}

// HTTPRouteSpec is an HTTPRoute's spec.
type HTTPRouteSpec struct {
	gatewayv1.HTTPRouteSpec `json:",inline"`

	// Malformed holds the JSON, in place of the other fields, if that has Mistakes.
	Malformed string `json:"-"`
}

// These have the fields without the methods.
type (
	statefulSetFields StatefulSetSpec
	cronJobFields     CronJobSpec
	httpRouteFields   HTTPRouteSpec
)

type schemaless interface {
	statefulSetFields | cronJobFields | httpRouteFields
}

// UnmarshalJSON implements json.Unmarshaler.
func (s *StatefulSetSpec) UnmarshalJSON(raw []byte) error {
	return unmarshalOrKeep(raw, (*statefulSetFields)(s), &s.Malformed)
}

// UnmarshalJSON implements json.Unmarshaler.
func (s *CronJobSpec) UnmarshalJSON(raw []byte) error {
	return unmarshalOrKeep(raw, (*cronJobFields)(s), &s.Malformed)
}

// UnmarshalJSON implements json.Unmarshaler.
func (s *HTTPRouteSpec) UnmarshalJSON(raw []byte) error {
	return unmarshalOrKeep(raw, (*httpRouteFields)(s), &s.Malformed)
}

// MarshalJSON implements json.Marshaler.
func (s StatefulSetSpec) MarshalJSON() ([]byte, error) {
	return marshalKept(statefulSetFields(s), s.Malformed)
}

// MarshalJSON implements json.Marshaler.
func (s CronJobSpec) MarshalJSON() ([]byte, error) { return marshalKept(cronJobFields(s), s.Malformed) }

// MarshalJSON implements json.Marshaler.
func (s HTTPRouteSpec) MarshalJSON() ([]byte, error) {
	return marshalKept(httpRouteFields(s), s.Malformed)
}

// Mistakes names the unknown fields and unreadable values in the specs that the CRD's schema does not cover.
func (s *AtomSpec) Mistakes(path *field.Path) (errs field.ErrorList) {
	if s.StatefulSet != nil {
		errs = mistakesIn[statefulSetFields](s.StatefulSet.Malformed, path.Child("statefulSet"))
	}
	for i, job := range s.CronJobs {
		if job.Spec != nil {
			errs = append(errs, mistakesIn[cronJobFields](job.Spec.Malformed, path.Child("cronJobs").Index(i).Child("spec"))...)
		}
	}
	for i, route := range s.HTTPRoutes {
		errs = append(errs, mistakesIn[httpRouteFields](route.Spec.Malformed, path.Child("httpRoutes").Index(i).Child("spec"))...)
	}
	return errs
}

func mistakesIn[T schemaless](malformed string, path *field.Path) field.ErrorList {
	if malformed == "" {
		return nil
	}
	return strictjson.Check[T]([]byte(malformed), path)
}

func unmarshalOrKeep[T schemaless](raw []byte, fields *T, malformed *string) error {
	if *fields = *new(T); len(strictjson.Check[T](raw, nil)) > 0 {
		*malformed = string(raw)
		return nil
	}
	return json.Unmarshal(raw, fields)
}

func marshalKept[T schemaless](fields T, malformed string) ([]byte, error) {
	if malformed != "" {
		return []byte(malformed), nil
	}
	return json.Marshal(fields)
}
