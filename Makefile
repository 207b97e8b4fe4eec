VERSION ?= 0.3.0
IMAGE_TAG_BASE ?= example.com/atom-operator
IMG ?= $(IMAGE_TAG_BASE):v$(VERSION)
BUNDLE_IMG ?= $(IMAGE_TAG_BASE)-bundle:v$(VERSION)
CATALOG_IMG ?= $(IMAGE_TAG_BASE)-catalog:v$(VERSION)
SCORECARD_IMG ?= $(IMAGE_TAG_BASE)-scorecard:v$(VERSION)
CONTAINER_TOOL ?= docker
KUBECTL ?= kubectl
# The overlay that `make deploy` applies.
OVERLAY ?= config/default
# What `make docker-buildx` builds the image for.
PLATFORMS ?= linux/amd64,linux/arm64
# What `make dist` builds the plugin for, and where you will publish its archives.
PLUGIN_PLATFORMS ?= linux/amd64,linux/arm64,darwin/amd64,darwin/arm64,windows/amd64
DIST_URL ?= https://github.com/atom-operator/atom-operator/releases/download/v$(VERSION)
# If true, the bundle, the catalog and install.yaml name images by digest. Push those first.
export USE_IMAGE_DIGESTS ?= false
DIGEST_TOOL = $(if $(filter true,$(USE_IMAGE_DIGESTS)),bin/crane)

# The same settings everywhere, so that one build cache serves all.
export CGO_ENABLED ?= 0
export GOFLAGS := $(shell go env GOFLAGS) -trimpath
export KUBECTL

SHELL := bash
.SHELLFLAGS := -euo pipefail -c
.DELETE_ON_ERROR:

.PHONY: all
all: build

.PHONY: help
help: ## List the targets.
	@awk -F ':.*## ' '/^##@/ {printf "\n%s\n", substr($$0, 5)} /^[a-z0-9-]+:.*## / {printf "  %-18s %s\n", $$1, $$2}' $(MAKEFILE_LIST)

##@ Try it

.PHONY: demo
demo: build bin/demo control-plane ## Run the operator and the samples on a local cluster with simulated nodes.
	@bin/demo up

.PHONY: demo-down
demo-down: bin/demo ## Stop the demo.
	@bin/demo down

.PHONY: bin/demo
bin/demo:
	go build -o $@ ./hack/demo

##@ Develop

.PHONY: generate
generate: bin/controller-gen ## Generate DeepCopy methods.
	bin/controller-gen object paths=./api/...

.PHONY: manifests
manifests: bin/controller-gen ## Generate CRDs, RBAC and webhook configurations.
	bin/controller-gen crd:generateEmbeddedObjectMeta=true paths=./api/... output:crd:dir=config/crd/bases
	go run ./hack/crdschema config/crd/bases/*.yaml
	bin/controller-gen rbac:roleName=manager-role webhook paths=./controllers/...
	bin/controller-gen rbac:roleName=atom-operator-namespaced output:rbac:dir=config/namespaced \
	  paths=./controllers/atom/... paths=./controllers/podlabeler paths=./controllers/internal/podcache

.PHONY: api-reference
api-reference: bin/crd-ref-docs ## Generate docs/api.md.
	bin/crd-ref-docs --source-path=api --config=hack/api-reference.yaml --renderer=markdown --output-path=docs/api.md --log-level=ERROR
	@# Both versions have these headings, and v2's come second.
	sed -E -i.bak '/^## apps.atom\/v2/,/^## custom/ s/\(#(atom|atomspec|atomstatus)\)/(#\1-1)/g' docs/api.md && rm docs/api.md.bak

.PHONY: verify-generated
verify-generated: ## Fail if a generated file is out of date.
	hack/verify-generated.sh $(MAKE) generate api-reference bundle olm-v1-roles

.PHONY: verify-compatibility
verify-compatibility: bin/apidiff ## Fail if a CRD or an exported Go API would break the users of an earlier release.
	go run ./hack/crdcompat
	hack/verify-go-api.sh

.PHONY: fmt
fmt: bin/golangci-lint ## Format the code.
	bin/golangci-lint fmt

.PHONY: vet
vet: ## Run go vet.
	go vet -tags e2e,drills,monitoring ./...

.PHONY: lint
lint: bin/golangci-lint bin/actionlint ## Run golangci-lint and actionlint.
	bin/golangci-lint run
	bin/actionlint .github/workflows/*.yaml

.PHONY: control-plane
control-plane: ## Fetch or build the programs that the tests run.
	@hack/control-plane.sh bin/control-plane etcd kube-apiserver kube-controller-manager kube-scheduler kubectl kwok

# Linking the suites and running them both take less CPU time with fewer collections.
test test-drills test-monitoring: export GOGC ?= 400

# The longest suite starts first. Vetting is left to `make vet`.
.PHONY: test
test: control-plane ## Run the unit and envtest suites.
	go test -p 3 -vet=off -timeout 45m $(TESTFLAGS) ./controllers/atom ./...

.PHONY: test-drills
test-drills: control-plane ## Run the fault drills, under the race detector.
	CGO_ENABLED=1 go test -race -vet=off -tags drills -count=1 -timeout 45m ./test/drills $(TESTFLAGS)

.PHONY: test-monitoring
test-monitoring: control-plane bin/promtool ## Test the alerts and the dashboard.
	go test -vet=off -tags monitoring -count=1 ./test/monitoring $(TESTFLAGS)

.PHONY: bench
bench: build control-plane ## Measure the operator against baselines; BENCHFLAGS=-help lists the parts.
	go run ./hack/bench $(BENCHFLAGS)

E2E = CONTAINER_TOOL=$(CONTAINER_TOOL) go test -vet=off -tags e2e -count=1 -timeout 50m -v ./test/e2e -ginkgo.v -ginkgo.no-color
test-e2e test-integrations: bin/kustomize bin/controller-gen bin/operator-sdk bin/opm
test-integrations: integration-tools

.PHONY: test-e2e
test-e2e: ## Run the end-to-end suite on the cluster in KUBECONFIG, pushing images to REGISTRY.
	$(E2E) -ginkgo.label-filter='!integration' $(TESTFLAGS)

.PHONY: test-integrations
test-integrations: ## Try the operator there with OLM v1, cert-manager, an autoscaler, Prometheus, Flux and Helm.
	$(E2E) -ginkgo.label-filter=integration $(TESTFLAGS)

##@ Build

.PHONY: build
build: bin/manager bin/kubectl-atom ## Build bin/manager and the plugin, bin/kubectl-atom.

.PHONY: bin/manager
bin/manager:
	go build -ldflags "-X main.version=$(VERSION)" -o $@ .

# kubectl completes a plugin's arguments by running it under the second name.
.PHONY: bin/kubectl-atom
bin/kubectl-atom:
	go build -ldflags "-X main.version=$(VERSION)" -o $@ ./cmd/kubectl-atom
	ln -sf kubectl-atom bin/kubectl_complete-atom

.PHONY: run
run: bin/manager ## Run the operator against the cluster in KUBECONFIG, without webhooks unless ENABLE_WEBHOOKS=true.
	ENABLE_WEBHOOKS=$${ENABLE_WEBHOOKS:-false} bin/manager $(ARGS)

.PHONY: docker-build
docker-build: ## Build the image IMG.
	$(CONTAINER_TOOL) build --build-arg VERSION=$(VERSION) -t $(IMG) .

.PHONY: docker-push
docker-push: ## Push the image IMG.
	$(CONTAINER_TOOL) push $(IMG)

.PHONY: docker-buildx
docker-buildx: bin/crane ## Build and push IMG as one image for all PLATFORMS.
	CONTAINER_TOOL="$(CONTAINER_TOOL)" hack/multiarch.sh $(IMG) $(PLATFORMS) --build-arg VERSION=$(VERSION) .

.PHONY: dist
dist: bin/kustomize $(DIGEST_TOOL) ## Write dist/: install.yaml for IMG, the plugin's archives, a krew manifest and checksums.
	rm -rf dist && mkdir dist
	hack/install-yaml.sh $(VERSION) $(IMG) >dist/install.yaml
	go run ./hack/dist -dir dist -version $(VERSION) -platforms $(PLUGIN_PLATFORMS) -url $(DIST_URL)

##@ Deploy

.PHONY: install
install: ## Install the CRDs alone. A deployed operator's conversion webhook is left in place.
	$(KUBECTL) apply --server-side --force-conflicts --field-manager=atom-operator-install -k config/crd
	@# A new CRD's conditions are null, which fails a wait for one, until its names are accepted.
	$(KUBECTL) wait --for=jsonpath='{.status.acceptedNames.listKind}' -f config/crd/bases >/dev/null
	$(KUBECTL) wait --for=condition=Established -f config/crd/bases

.PHONY: uninstall
uninstall: ## Delete the CRDs. Refuses while Atoms exist, unless FORCE=true.
	FORCE=$(FORCE) hack/deploy.sh uninstall

.PHONY: deploy
deploy: bin/kustomize ## Deploy the operator with the image IMG, and wait for it.
	hack/deploy.sh deploy $(OVERLAY) $(IMG)

.PHONY: undeploy
undeploy: bin/kustomize ## Remove the operator and its namespace. The CRDs and the apps stay.
	FORCE=$(FORCE) hack/deploy.sh undeploy $(OVERLAY)

##@ Release through OLM

.PHONY: bundle
bundle: manifests bin/kustomize bin/operator-sdk $(DIGEST_TOOL) ## Generate and validate bundle/ for VERSION, IMG and SCORECARD_IMG.
	hack/bundle.sh $(VERSION) $(IMG) $(SCORECARD_IMG)

.PHONY: olm-v1-roles
olm-v1-roles: ## Generate the installer's roles in config/olm-v1 from bundle/ and the earlier releases.
	go run ./hack/olmv1role

.PHONY: bundle-build
bundle-build: ## Build the image BUNDLE_IMG.
	$(CONTAINER_TOOL) build -f bundle.Dockerfile -t $(BUNDLE_IMG) .

.PHONY: bundle-push
bundle-push: ## Push the image BUNDLE_IMG.
	$(CONTAINER_TOOL) push $(BUNDLE_IMG)

# A registry on this machine is taken to speak plain HTTP.
OPM_FLAGS ?= $(if $(filter localhost:% 127.0.0.1:%,$(BUNDLE_IMG)),--use-http)

.PHONY: catalog-build
catalog-build: bin/opm $(DIGEST_TOOL) ## Build the image CATALOG_IMG from BUNDLE_IMG and the earlier bundles beside it, all pushed.
	hack/catalog.sh $(VERSION) $(BUNDLE_IMG) $(OPM_FLAGS)
	$(CONTAINER_TOOL) build -f bin/catalog/catalog.Dockerfile -t $(CATALOG_IMG) bin/catalog

.PHONY: catalog-push
catalog-push: ## Push the image CATALOG_IMG.
	$(CONTAINER_TOOL) push $(CATALOG_IMG)

.PHONY: catalog-buildx
catalog-buildx: bin/opm bin/crane ## Build and push CATALOG_IMG as one image for all PLATFORMS.
	hack/catalog.sh $(VERSION) $(BUNDLE_IMG) $(OPM_FLAGS)
	CONTAINER_TOOL="$(CONTAINER_TOOL)" hack/multiarch.sh $(CATALOG_IMG) $(PLATFORMS) -f bin/catalog/catalog.Dockerfile bin/catalog

.PHONY: scorecard-build
scorecard-build: ## Build the image SCORECARD_IMG.
	$(CONTAINER_TOOL) build -f test/scorecard/Dockerfile -t $(SCORECARD_IMG) .

.PHONY: scorecard-push
scorecard-push: ## Push the image SCORECARD_IMG.
	$(CONTAINER_TOOL) push $(SCORECARD_IMG)

.PHONY: scorecard
scorecard: bin/operator-sdk ## Run the scorecard against the installed operator, with the pushed SCORECARD_IMG.
	@hack/scorecard.sh $(SCORECARD_IMG) $(SCORECARD_FLAGS)

##@ Tools

TOOLS := actionlint apidiff controller-gen crd-ref-docs golangci-lint kustomize operator-sdk opm
# Only a release and test-integrations need these.
RARE_TOOLS := crane krew kustomize-controller

# Unstamped, operator-sdk writes "unknown" into the bundle.
SDK := github.com/operator-framework/operator-sdk
SDK_VERSION = $(shell go -C hack/tools/operator-sdk list -m -f '{{.Version}}' $(SDK))
bin/operator-sdk: TOOL_FLAGS = -tags containers_image_openpgp \
  -ldflags "$(foreach name,Version GitVersion ImageVersion,-X $(SDK)/internal/version.$(name)=$(SDK_VERSION))"
bin/opm: TOOL_FLAGS = -tags containers_image_openpgp

.PHONY: tools
tools: $(TOOLS:%=bin/%) ## Build the tools for development now, rather than when first needed.

.PHONY: integration-tools
integration-tools: $(RARE_TOOLS:%=bin/%) bin/flux-crds.yaml ## Build the further ones that test-integrations needs.

$(TOOLS:%=bin/%) $(RARE_TOOLS:%=bin/%): bin/%: hack/tools/%/go.mod
	GOBIN="$(CURDIR)/bin" go -C hack/tools/$* install $(TOOL_FLAGS) tool
	@touch $@

bin/flux-crds.yaml: hack/flux-crds.sh hack/tools/kustomize-controller/go.mod
	mkdir -p bin && hack/flux-crds.sh >$@

bin/promtool: hack/promtool.sh
	hack/promtool.sh $@
