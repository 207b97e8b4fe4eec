# Each "bundle" becomes the repository of BUNDLE_IMG. The channel stays last, and its newest entry too.
schema: olm.template.basic
entries:
  - schema: olm.package
    name: atom-operator
    defaultChannel: stable
  - schema: olm.bundle
    image: bundle:v0.1.0
  - schema: olm.bundle
    image: bundle:v0.2.0
  - schema: olm.bundle
    image: bundle:v0.3.0
  - schema: olm.channel
    package: atom-operator
    name: stable
    entries:
      - name: atom-operator.v0.1.0
      - name: atom-operator.v0.2.0
        replaces: atom-operator.v0.1.0
      - name: atom-operator.v0.3.0
        replaces: atom-operator.v0.2.0
        skipRange: ">=0.1.0 <0.3.0"
