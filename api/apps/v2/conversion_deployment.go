package v2

import "encoding/json"

// StandInTemplate is spec.deployment.template in the v1 form of an Atom that has no Deployment.
// v1 requires that field, and a client must be able to write back what it has read.
const StandInTemplate = `{"spec":{"containers":[]}}`

func (d *document) addStandIn() {
	if deployment, isAbsent := d.absentDeployment(); isAbsent {
		deployment["template"] = json.RawMessage(StandInTemplate)
		d.sections["spec"]["deployment"] = encode(deployment)
	}
}

func (d *document) removeStandIn() {
	if deployment, isAbsent := d.absentDeployment(); isAbsent && len(deployment) == 0 {
		delete(d.sections["spec"], "deployment")
	} else if isAbsent {
		d.sections["spec"]["deployment"] = encode(deployment)
	}
}

// absentDeployment returns the replicas, if any, of an Atom that runs something other than a Deployment.
func (d *document) absentDeployment() (kept object, isAbsent bool) {
	spec := d.sections["spec"]
	var deployment object
	if spec["statefulSet"] == nil && spec["cronJobs"] == nil || decodeField(spec, "deployment", &deployment) != nil {
		return nil, false
	}
	kept = object{}
	for name, value := range deployment {
		if name == "replicas" {
			kept[name] = value
		} else if !isBlank(value) {
			return nil, false
		}
	}
	return kept, true
}

// isBlank reports whether JSON holds no more than a typed client writes for a zero struct.
func isBlank(value json.RawMessage) bool {
	var members object
	if json.Unmarshal(value, &members) != nil {
		return string(value) == "[]"
	}
	for _, member := range members {
		if !isBlank(member) {
			return false
		}
	}
	return true
}
