processor:
  ignoreTypes: ["List$"]
  # The Gateway API documents its own fields.
  ignoreFields: ["TypeMeta$", "v2.HTTPRouteSpec.HTTPRouteSpec$"]
render:
  kubernetesVersion: "1.34"
