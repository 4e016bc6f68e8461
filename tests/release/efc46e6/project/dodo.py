from uiv_tasks.tasks import *
