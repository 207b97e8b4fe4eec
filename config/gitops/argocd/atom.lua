-- Argo CD's health check for an Atom. Argo CD does not open Lua's string library by default.
local status = obj.status or {}
local conditions = {}
for _, condition in ipairs(status.conditions or {}) do
  conditions[condition.type] = condition
end
local ready, stalled, paused = conditions.Ready, conditions.Stalled, conditions.Paused

if ready == nil or (status.observedGeneration or -1) < (obj.metadata.generation or 0) then
  return { status = "Progressing", message = "waiting for the operator to see this spec" }
end
-- Pausing does not hide a failure.
if stalled ~= nil and stalled.status == "True" then
  return { status = "Degraded", message = stalled.message }
end
-- Both wait for a person. A paused rollout has the reason, but not the condition.
if ready.reason == "Paused" or ready.reason == "AwaitingPromotion" then
  return { status = "Suspended", message = ready.message }
end
if paused ~= nil and paused.status == "True" then
  return { status = "Suspended", message = paused.message }
end
if ready.status == "True" then
  return { status = "Healthy", message = ready.message }
end
return { status = "Progressing", message = ready.message }
