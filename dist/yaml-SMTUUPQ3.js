import{createRequire as __cr}from'node:module';const require=__cr(import.meta.url);
import{spellYaml,yaml}from"./chunk-V4CQG4WP.js";import"./chunk-IN5MPTAC.js";import"./chunk-LKEWM25N.js";import"./chunk-X2AQ6G6U.js";import"./chunk-D6N7JN5A.js";import"./chunk-VXBGQD4S.js";import"./chunk-QYJIICBO.js";import"./chunk-D7MG6YZ6.js";export{spellYaml,yaml};
