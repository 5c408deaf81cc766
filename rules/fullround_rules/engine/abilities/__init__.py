"""The interpreter that runs an ability's steps, and what an ability costs to use."""
